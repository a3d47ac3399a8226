#nullable enable
using System;

namespace Camdirector {
  /// <summary>An engine's directions and unit of length. The server converts them.</summary>
  public enum Axes { Session, Unity, Godot, Unreal, Source, Gltf, Blender }

  /// <summary>A point or a displacement, in the connection's axes and unit.</summary>
  public readonly struct Vec3 {
    public readonly double X, Y, Z;

    public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

    public double Length => Math.Sqrt(Dot(this, this));

    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vec3 operator *(Vec3 v, double k) => new(v.X * k, v.Y * k, v.Z * k);

    public override string ToString() => FormattableString.Invariant($"({X:G6}, {Y:G6}, {Z:G6})");

    internal static double Dot(Vec3 a, Vec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

    internal static Vec3 Cross(Vec3 a, Vec3 b) =>
        new(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

    // A share above 1 extrapolates.
    internal static Vec3 Lerp(Vec3 from, Vec3 to, double share) => from + (to - from) * share;
  }

  /// <summary>A rotation from local to world. <c>default</c> is none: use Identity.</summary>
  public readonly struct Quat {
    public readonly double X, Y, Z, W;

    public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

    Quat(Vec3 v, double w) : this(v.X, v.Y, v.Z, w) {}

    public static Quat Identity => new(0, 0, 0, 1);

    internal Quat Inverse => new(Vector * -1, W);

    Vec3 Vector => new(X, Y, Z);

    public static Quat operator *(Quat a, Quat b) =>
        new(b.Vector * a.W + a.Vector * b.W + Vec3.Cross(a.Vector, b.Vector),
            a.W * b.W - Vec3.Dot(a.Vector, b.Vector));

    public static Vec3 operator *(Quat q, Vec3 v) =>
        v + Vec3.Cross(q.Vector, Vec3.Cross(q.Vector, v) + v * q.W) * 2;

    public override string ToString() =>
        FormattableString.Invariant($"({X:G6}, {Y:G6}, {Z:G6}, {W:G6})");

    internal static Quat AboutAxis(Vec3 unitAxis, double radians) =>
        new(unitAxis * Math.Sin(radians / 2), Math.Cos(radians / 2));

    // A share above 1 extrapolates.
    internal static Quat Slerp(Quat from, Quat to, double share) {
      Quat change = to * from.Inverse;
      Vec3 axis = change.Vector * (change.W < 0 ? -1 : 1);
      double sine = axis.Length;
      if (sine < 1e-12) return from;
      return AboutAxis(axis * (1 / sine), 2 * Math.Atan2(sine, Math.Abs(change.W)) * share) * from;
    }
  }
}
