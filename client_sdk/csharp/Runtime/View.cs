#nullable enable
using System;

namespace Camdirector {
  public enum ClipSpace {
    /// <summary>Looks along -Z, +Y up, depth -1 to 1. Unity's camera matrices are so.</summary>
    OpenGl,
    /// <summary>Looks along +Z, +Y up, depth 0 to 1.</summary>
    Direct3D,
    /// <summary>Looks along -Z, +Y down in clip space, depth 0 to 1.</summary>
    Vulkan,
  }

  /// <summary>Unit vectors in world space.</summary>
  public readonly struct Directions {
    public readonly Vec3 Right, Up, Forward;

    internal Directions(Vec3 right, Vec3 up, Vec3 forward) =>
        (Right, Up, Forward) = (right, up, forward);
  }

  /// <summary>
  /// From a pose to a picture. A matrix is 16 numbers, column-major, for column vectors: the item
  /// in row r and column c is at 4c + r.
  /// </summary>
  public static class View {
    public static Directions DirectionsOf(in CameraPose pose) {
      bool looksAlongMinusZ = pose.Axes is Axes.Gltf or Axes.Blender;
      Directions own = Geometry.World(looksAlongMinusZ ? Axes.Godot : pose.Axes);
      return new(pose.Rotation * own.Right, pose.Rotation * own.Up, pose.Rotation * own.Forward);
    }

    /// <summary>From world to view space, with the mirror that the pose's axes may need.</summary>
    public static void ViewMatrix(in CameraPose pose, Span<double> matrix,
                                  ClipSpace space = ClipSpace.OpenGl) {
      Directions camera = DirectionsOf(pose);
      matrix[..16].Clear();
      for (int row = 0; row < 3; ++row) {
        Vec3 axis = row == 0 ? camera.Right : row == 1 ? camera.Up : camera.Forward * Ahead(space);
        matrix[row] = axis.X;
        matrix[4 + row] = axis.Y;
        matrix[8 + row] = axis.Z;
        matrix[12 + row] = -Vec3.Dot(axis, pose.Position);
      }
      matrix[15] = 1;
    }

    /// <summary>From view to clip space. The clip distances are in world units.</summary>
    public static void ProjectionMatrix(in Lens lens, double nearClip, double farClip,
                                        Span<double> matrix, ClipSpace space = ClipSpace.OpenGl) {
      double halfHeight = lens.Orthographic ? lens.OrthoSize : Slope(lens.Fov);
      double nearDepth = space == ClipSpace.OpenGl ? -1 : 0;
      double scale = (lens.Orthographic ? 1 - nearDepth : farClip - nearDepth * nearClip) /
                     (farClip - nearClip);
      matrix[..16].Clear();
      matrix[0] = 1 / (halfHeight * lens.Aspect);
      matrix[5] = (space == ClipSpace.Vulkan ? -1 : 1) / halfHeight;
      matrix[10] = scale * Ahead(space);
      if (lens.Orthographic) {
        matrix[14] = nearDepth - scale * nearClip;
        matrix[15] = 1;
      } else {
        matrix[11] = Ahead(space);
        matrix[14] = (nearDepth - scale) * nearClip;
      }
    }

    /// <summary>The pose for another width over height, showing all that was framed.</summary>
    public static CameraPose FitToAspect(CameraPose pose, double aspect) {
      double growth = Math.Max(1, pose.Lens.Aspect / aspect);
      pose.Lens.OrthoSize *= growth;
      if (growth > 1) pose.Lens.Fov = FovOf(Slope(pose.Lens.Fov) * growth);
      pose.Lens.Aspect = aspect;
      return pose;
    }

    /// <summary>In degrees.</summary>
    public static double HorizontalFov(in Lens lens) => FovOf(Slope(lens.Fov) * lens.Aspect);

    /// <summary>Moves and turns a camera as if the server had had its anchor here.</summary>
    public static void Reanchor(ref Frame frame, Vec3 position) {
      if (frame.Anchor is not {} anchor) return;
      ref CameraPose pose = ref frame.Pose;
      Vec3 before = anchor.Position - pose.Position;
      Vec3 move = (position - anchor.Position) * anchor.PositionWeight;
      pose.Position += move;
      frame.Pivot += move;
      anchor.Position = position;
      frame.Anchor = anchor;

      Vec3 after = position - pose.Position;
      if (anchor.PositionWeight == 1 || before.Length < 1e-6 || after.Length < 1e-6) return;
      // A yaw and then a pitch, since the shortest turn would tilt the horizon.
      Directions world = Geometry.World(pose.Axes);
      double yaw = Geometry.YawBetween(before, after, world);
      double pitch = Geometry.PitchOf(after, world) - Geometry.PitchOf(before, world);
      pose.Rotation = Geometry.Turn(world.Up, yaw * anchor.AimWeight, pose.Axes) *
                      Geometry.Turn(DirectionsOf(pose).Right, pitch * anchor.AimWeight, pose.Axes) *
                      pose.Rotation;
    }

    static double Slope(double fov) => Math.Tan(fov * Geometry.RadiansPerDegree / 2);
    static double FovOf(double slope) => 2 * Math.Atan(slope) / Geometry.RadiansPerDegree;

    // The view-space Z of a point one unit ahead.
    static double Ahead(ClipSpace space) => space == ClipSpace.Direct3D ? 1 : -1;
  }
}
