#nullable enable
using System;

namespace Camdirector {
  /// <summary>The player's half of an orbit camera.</summary>
  public readonly struct Movement {
    /// <summary>A level unit vector in world space; zero if the stick is centred.</summary>
    public readonly Vec3 Direction;
    /// <summary>0 to 1, for blending walk and run.</summary>
    public readonly double Magnitude;

    Movement(Vec3 direction, double magnitude) => (Direction, Magnitude) = (direction, magnitude);

    /// <summary>Reads a left stick: y moves away from the camera, and x to its right.</summary>
    public static Movement MoveRelativeTo(in CameraPose camera, double stickX, double stickY) {
      double magnitude = Math.Sqrt(stickX * stickX + stickY * stickY);
      if (magnitude == 0 || !double.IsFinite(magnitude)) return default;
      // The camera's right still has a heading when it looks straight down.
      Directions world = Geometry.World(camera.Axes);
      double yaw = Geometry.YawOf(View.DirectionsOf(camera).Right, world) - 90;
      double heading = yaw * Geometry.RadiansPerDegree + Math.Atan2(stickX, stickY);
      return new(world.Forward * Math.Cos(heading) + world.Right * Math.Sin(heading),
                 Math.Min(magnitude, 1));
    }

    /// <summary>Turns a facing about the vertical towards a direction, the short way.</summary>
    public static Quat TurnTowards(Quat facing, Vec3 direction, Axes axes, double elapsedSeconds,
                                   double degreesPerSecond = 360) {
      Directions world = Geometry.World(axes);
      if (Vec3.Cross(direction, world.Up).Length == 0) return facing;
      double gap = Geometry.YawBetween(facing * world.Forward, direction, world);
      double most = Math.Abs(degreesPerSecond * elapsedSeconds);
      return Geometry.Turn(world.Up, Math.Clamp(gap, -most, most), axes) * facing;
    }
  }
}
