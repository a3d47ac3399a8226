// For Godot 4 .NET: add this node to each body that cameras should film. It needs BodyPublisher.cs.
#nullable enable
using Camdirector;
using Godot;

namespace Example {
  public partial class PublishedBody : Node3D {
    [Export] public string Server { get; set; } = "127.0.0.1:7711";
    [Export] public string[] Tags { get; set; } = { "player" };

    BodyPublisher _publisher = null!;

    public override void _Ready() {
      _publisher = BodyPublisher.For(Server, GetTree());
      _publisher.Add(this);
    }

    public override void _PhysicsProcess(double delta) => _publisher.NoteMoved(this, delta);

    public override void _ExitTree() {
      _publisher.Remove(this);
      RequestReady();  // Otherwise Godot does not call _Ready when the node enters the tree again.
    }

    internal EntityInfo Describe() => new() { Name = (GetParent() ?? this).Name, Tags = Tags };

    internal EntityTransform TransformAs(ulong id) {
      Vector3 p = GlobalTransform.Origin;
      Quaternion q = GlobalTransform.Basis.GetRotationQuaternion();
      return new(id, new Vec3(p.X, p.Y, p.Z), new Quat(q.X, q.Y, q.Z, q.W));
    }
  }
}
