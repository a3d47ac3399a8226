// For Godot 4 .NET: add this node to a body, and it is published.
#nullable enable
using Camdirector;
using Godot;

namespace Example {
  public partial class PublishedBody : Node3D {
    [Export] public string Server { get; set; } = "127.0.0.1:7711";

    readonly EntityTransform[] _transforms = new EntityTransform[1];
    Publisher _game = null!;
    double _seconds;

    public override void _Ready() {
      _game = new Publisher(new Options { Server = Server, Session = "game", Axes = Axes.Godot },
                            new PublisherOptions { Name = "my-game" });
      _game.Spawn(1, new EntityInfo { Name = "ann", Tags = new[] { "player" } });
    }

    public override void _PhysicsProcess(double delta) {
      Vector3 p = GlobalTransform.Origin;
      Quaternion q = GlobalTransform.Basis.GetRotationQuaternion();
      _transforms[0] = new(1, new Vec3(p.X, p.Y, p.Z), new Quat(q.X, q.Y, q.Z, q.W));
      _game.Snapshot(GameTime.FromSeconds(_seconds += delta), _transforms);
      foreach (Reply reply in _game.Poll()) {
        if (reply.Kind != ReplyKind.Done) GD.PushError(reply.Message);
      }
    }

    public override void _ExitTree() => _game.Dispose();
  }
}
