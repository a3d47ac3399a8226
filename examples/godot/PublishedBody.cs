// For Godot 4 .NET: add this node to each body that cameras should film. It needs BodyPublisher.cs.
#nullable enable
using Camdirector;
using Godot;

namespace Example {
  public partial class PublishedBody : Node3D {
    [Export] public string Server { get; set; } = "127.0.0.1:7711";
    [Export] public string[] Tags { get; set; } = { "player" };
    // In metres. With 0, cameras assume a height.
    [Export] public float Height { get; set; }
    // Where this node lies in that height, from 0 at the feet to 1 at the top.
    [Export] public float OriginShare { get; set; }
    // In metres above the feet. With 0, cameras assume a height.
    [Export] public float EyeHeight { get; set; }
    // What turns with the body's view, such as a player's head. With none, it looks where it faces.
    [Export] public Node3D? Aim { get; set; }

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

    internal EntityInfo Describe() => new() {
      Name = (GetParent() ?? this).Name, Tags = Tags,
      // The server would refuse the whole entity for a share with no height.
      Height = Height > 0 ? Height : null, OriginShare = Height > 0 ? OriginShare : 0,
      EyeHeight = EyeHeight > 0 ? EyeHeight : null,
    };

    internal EntityTransform TransformAs(ulong id) {
      Vector3 p = GlobalTransform.Origin;
      return new(id, new Vec3(p.X, p.Y, p.Z), RotationOf(this)) {
        Aim = IsInstanceValid(Aim) ? RotationOf(Aim!) : null,
      };
    }

    static Quat RotationOf(Node3D node) {
      Quaternion q = node.GlobalTransform.Basis.GetRotationQuaternion();
      return new Quat(q.X, q.Y, q.Z, q.W);
    }
  }
}
