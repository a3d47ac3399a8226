using System;
using System.Linq;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  static class ViewTests {
    static readonly Axes[] AllAxes = Enumerable.Range(1, 6).Select(axes => (Axes)axes).ToArray();

    // The table of docs/concepts.md, without the units.
    static Vec3 In(Axes axes, double right, double up, double forward) => axes switch {
      Axes.Unity => new(right, up, forward),
      Axes.Godot => new(right, up, -forward),
      Axes.Unreal => new(forward, right, up),
      Axes.Source => new(forward, -right, up),
      Axes.Gltf => new(-right, up, forward),
      _ => new(right, forward, up),
    };

    // As the real server places a camera, in each axes, with its position back in metres.
    static CameraPose[] Cameras(string server, string fly) {
      using Publisher game = Live.Game(server, $"lens = {{ fov = 90, aspect = 2 }}\nfly = {fly}");
      Spectator[] fans = AllAxes.Select(axes => new Spectator(Live.At(server, axes))).ToArray();
      foreach (Spectator fan in fans) fan.Subscribe("main");
      foreach (Spectator fan in fans) fan.Flushed();
      game.Drive(0, 1);
      return fans.Select(fan => {
        CameraPose pose = fan.Reach(0).Frames[0].Pose;
        pose.Position *= pose.Axes == Axes.Unreal ? 0.01 : pose.Axes == Axes.Source ? 0.0254 : 1;
        return pose;
      }).ToArray();
    }

    static Vec3 Project(CameraPose pose, Vec3 point, ClipSpace space = ClipSpace.OpenGl) {
      double[] v = { point.X, point.Y, point.Z, 1 }, view = new double[16], lens = new double[16];
      View.ViewMatrix(pose, view, space);
      View.ProjectionMatrix(pose.Lens, 1, 10, lens, space);
      foreach (double[] m in new[] { view, lens }) {
        v = v.Select((_, row) => v.Select((x, column) => m[4 * column + row] * x).Sum()).ToArray();
      }
      return new Vec3(v[0], v[1], v[2]) * (1 / v[3]);
    }

    public static void ProjectsTheSamePictureInEveryAxesAndClipSpace(string server) {
      foreach (CameraPose camera in Cameras(server, "{ position = [5, 1, 0], yaw = 90 }")) {
        foreach (bool orthographic in new[] { false, true }) {
          CameraPose pose = camera;
          (pose.Lens.Orthographic, pose.Lens.OrthoSize) = (orthographic, 10);
          foreach (ClipSpace space in Enum.GetValues(typeof(ClipSpace))) {
            Near(Project(pose, In(pose.Axes, 15, 6, -10), space),
                 new(0.5, space == ClipSpace.Vulkan ? -0.5 : 0.5, 1));
            Near(Project(pose, In(pose.Axes, 6, 1, 0), space),
                 new(0, 0, space == ClipSpace.OpenGl ? -1 : 0));
          }
        }
      }
    }

    public static void AWideAndATallSpectatorEachSeeAllThatWasFramed() {
      foreach (bool orthographic in new[] { false, true }) {
        var lens = new Lens { Orthographic = orthographic, Fov = 90, OrthoSize = 9, Aspect = 2 };
        var framed = new CameraPose { Rotation = Quat.Identity, Lens = lens };
        Near(Project(View.FitToAspect(framed, 0.5), new(18, 9, 9)).X, 1);
        Near(Project(View.FitToAspect(framed, 3), new(18, 9, 9)).Y, 1);
      }
      Near(View.HorizontalFov(new Lens { Fov = 58.7155, Aspect = 16.0 / 9 }), 90, 1e-4);
    }

    public static void ReanchoringKeepsTheSubjectInPlaceAndTheHorizonLevel(string server) {
      foreach (CameraPose pose in Cameras(server, "{ position = [0, 8, -8], pitch = 45 }")) {
        var frame = new Frame { Pose = pose, Anchor = new Anchor { AimWeight = 1 } };
        View.Reanchor(ref frame, In(pose.Axes, 3, 0, 2));
        Vec3 seen = Project(frame.Pose, In(pose.Axes, 3, 0, 2));
        Near(new Vec3(seen.X, seen.Y, 0), default);
        Near(Vec3.Dot(View.DirectionsOf(frame.Pose).Right, In(pose.Axes, 0, 1, 0)), 0);
      }
    }

    public static void ReadsAStickRelativeToTheCamerasYawEvenFromAbove(string server) {
      foreach (CameraPose pose in Cameras(server, "{ yaw = 90, pitch = 89 }")) {
        Near(Movement.MoveRelativeTo(pose, 0, 0.5).Direction, In(pose.Axes, 1, 0, 0));
        Near(Movement.MoveRelativeTo(pose, 1, 0).Direction, In(pose.Axes, 0, 0, -1));
        Near(Movement.MoveRelativeTo(pose, 0.3, 0.4).Magnitude, 0.5);
        Near(Movement.MoveRelativeTo(pose, 1, 1).Magnitude, 1);
        Near(Movement.MoveRelativeTo(pose, 0, 0).Direction, default);
      }
    }

    public static void TurnsAFacingAtALimitedRateAndStopsOnTarget() {
      foreach (Axes axes in AllAxes) {
        Vec3 left = In(axes, -1, 0, 0), forward = In(axes, 0, 0, 1);
        Vec3 After(Vec3 direction, double seconds) =>
            Movement.TurnTowards(Quat.Identity, direction, axes, seconds) * forward;
        Near(After(left, 0.125), (left + forward) * Math.Sqrt(0.5));
        Near(After(left, 1), left);
        Near(After(default, 1), forward);
      }
    }
  }
}
