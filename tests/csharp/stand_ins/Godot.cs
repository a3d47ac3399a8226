// As much of Godot 4's C# API as examples/godot uses, with its signatures. It is not Godot.
#pragma warning disable CA1707, CA1018, CA1822, CA2211  // the shapes are Godot's
using System;
using System.Collections.Generic;
using System.Linq;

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

  public sealed class StringName {
    readonly string _text;
    public StringName(string name) => _text = name;
    public static implicit operator StringName(string from) => new(from);
    public static implicit operator string(StringName from) => from._text;
    public override string ToString() => _text;
  }

  // test_godot_stand_in.py compares the order of its callbacks with that in Godot 3.
  public class Node : IDisposable {
    readonly List<Node> _children = new();
    Node? _parent;
    bool _wantsReady = true, _processesPhysics;

    public StringName Name { get; set; } = "";

    // True once it has left the tree in this physics step, which Godot then skips for it.
    internal bool SkipsStep { get; set; }

    internal IEnumerable<Node> Subtree =>
        _children.SelectMany(child => child.Subtree).Prepend(this);

    public static bool IsInstanceValid(Node? instance) => instance != null;

    public void Dispose() => GC.SuppressFinalize(this);
    public virtual void _Ready() {}
    public virtual void _Process(double delta) {}
    public virtual void _PhysicsProcess(double delta) {}
    public virtual void _ExitTree() {}
    public Viewport GetViewport() => new();
    public SceneTree GetTree() => StandIn.Tree;
    public Node GetParent() => _parent!;
    public bool IsInsideTree() => this == StandIn.Tree.Root || _parent?.IsInsideTree() == true;
    public double GetPhysicsProcessDeltaTime() => StandIn.Delta;
    public void RequestReady() => _wantsReady = true;
    public void SetPhysicsProcess(bool enable) => _processesPhysics = enable;
    public bool IsPhysicsProcessing() => _processesPhysics;

    public void AddChild(Node node) {
      node._parent = this;
      _children.Add(node);
      if (IsInsideTree()) node.EnterTree();
    }

    public void RemoveChild(Node node) {
      if (IsInsideTree()) node.ExitTree();
      _children.Remove(node);
      node._parent = null;
    }

    public void Reparent(Node newParent) {
      GetParent().RemoveChild(this);
      newParent.AddChild(this);
    }

    void EnterTree() {
      foreach (Node child in _children) child.EnterTree();
      if (!_wantsReady) return;
      (_wantsReady, _processesPhysics) = (false, true);
      _Ready();
    }

    void ExitTree() {
      foreach (Node child in Enumerable.Reverse(_children)) child.ExitTree();
      SkipsStep = true;
      _ExitTree();
    }
  }

  public class SceneTree {
    public event Action? PhysicsFrame;

    public Window Root { get; } = new();

    internal void EmitPhysicsFrame() => PhysicsFrame?.Invoke();
  }

  public class Window : Viewport {}

  public class Viewport : Node {
    public Rect2 GetVisibleRect() => new() { Size = new(1920, 1080) };
  }

  // In world space, whatever its parent does.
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
    public static void PushError(string message) => StandIn.Errors.Add(message);
  }

  public sealed class ExportAttribute : Attribute {}

  // The main loop and the error log, for tests.
  public static class StandIn {
    public static SceneTree Tree { get; } = new();
    public static List<string> Errors { get; } = new();

    internal static double Delta { get; private set; }

    // One physics step of `delta` seconds, and then one drawn frame.
    public static void PlayFrame(double delta) {
      Delta = delta;
      Tree.EmitPhysicsFrame();
      Node[] nodes = Tree.Root.Subtree.ToArray();
      foreach (Node node in nodes) node.SkipsStep = false;
      foreach (Node node in nodes) {
        if (!node.SkipsStep && node.IsPhysicsProcessing()) node._PhysicsProcess(delta);
      }
      foreach (Node node in Tree.Root.Subtree.ToArray()) node._Process(delta);
    }
  }
}
