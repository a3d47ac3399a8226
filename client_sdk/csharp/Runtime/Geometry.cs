#nullable enable
using System;

namespace Camdirector {
  // Angles in degrees, in any engine's axes.
  static class Geometry {
    public const double RadiansPerDegree = Math.PI / 180;

    // The world's directions in an engine's axes, which are also an unrotated entity's.
    public static Directions World(Axes axes) {
      Vec3 x = new(1, 0, 0), y = new(0, 1, 0), z = new(0, 0, 1);
      return axes switch {
        Axes.Godot => new Directions(x, y, z * -1),
        Axes.Unreal => new Directions(y, z, x),
        Axes.Source => new Directions(y * -1, z, x),
        Axes.Gltf => new Directions(x * -1, y, z),
        Axes.Blender => new Directions(x, z, y),
        _ => new Directions(x, y, z),
      };
    }

    // Turns forward to right about up, and forward to down about right.
    public static Quat Turn(Vec3 axis, double degrees, Axes axes) {
      Directions world = World(axes);
      double handedness = Vec3.Dot(Vec3.Cross(world.Right, world.Up), world.Forward);
      return Quat.AboutAxis(axis, degrees * RadiansPerDegree * handedness);
    }

    public static double YawOf(Vec3 v, in Directions world) =>
        Math.Atan2(Vec3.Dot(v, world.Right), Vec3.Dot(v, world.Forward)) / RadiansPerDegree;

    public static double PitchOf(Vec3 v, in Directions world) =>
        -Math.Asin(Math.Clamp(Vec3.Dot(v, world.Up) / v.Length, -1, 1)) / RadiansPerDegree;

    // The short way round.
    public static double YawBetween(Vec3 from, Vec3 to, in Directions world) =>
        Math.IEEERemainder(YawOf(to, world) - YawOf(from, world), 360);
  }
}
