// As much of Godot 4's C# API as examples/godot uses, with its signatures. It is not Godot.
#pragma warning disable CA1707, CA1018, CA1822, CA2211  // the shapes are Godot's
using System;

namespace Godot {
  public struct Vector2 {
    public float X, Y;
    public Vector2(float x, float y) => (X, Y) = (x, y);
    public float Aspect() => X / Y;
  }

  public struct Vector3 {
    public float X, Y, Z;
    public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
  }

  public struct Quaternion {
    public float X, Y, Z, W;
    public Quaternion(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
  }

  public struct Basis {
    readonly Quaternion _rotation;
    public Basis(Quaternion quaternion) => _rotation = quaternion;
    public Quaternion GetRotationQuaternion() => _rotation;
  }

  public struct Transform3D {
    public Basis Basis;
    public Vector3 Origin;
    public Transform3D(Basis basis, Vector3 origin) => (Basis, Origin) = (basis, origin);
  }

  public struct Rect2 {
    public Vector2 Size { get; set; }
  }

  public class Node : IDisposable {
    public void Dispose() => GC.SuppressFinalize(this);
    public virtual void _Ready() {}
    public virtual void _Process(double delta) {}
    public virtual void _PhysicsProcess(double delta) {}
    public virtual void _ExitTree() {}
    public Viewport GetViewport() => new();
  }

  public class Viewport : Node {
    public Rect2 GetVisibleRect() => new() { Size = new(1920, 1080) };
  }

  public class Node3D : Node {
    public Transform3D GlobalTransform { get; set; }
  }

  public class Camera3D : Node3D {
    public float Fov { get; set; }
    public float Size { get; set; }

    public void SetPerspective(float fov, float zNear, float zFar) => Fov = fov;
    public void SetOrthogonal(float size, float zNear, float zFar) => Size = size;
  }

  public static class GD {
    public static void PushError(string message) => Console.Error.WriteLine(message);
  }

  public sealed class ExportAttribute : Attribute {}
}
