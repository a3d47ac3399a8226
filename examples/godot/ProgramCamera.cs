// For Godot 4 .NET: a camera that shows the program feed.
#nullable enable
using Camdirector;
using Godot;

namespace Example {
  public partial class ProgramCamera : Camera3D {
    [Export] public string Server { get; set; } = "127.0.0.1:7711";
    // An http:// or https:// address to read segments from, in place of Server.
    [Export] public string Segments { get; set; } = "";

    Spectator _fan = null!;

    public override void _Ready() {
      _fan = new Spectator(new Options {
        Server = Server, Segments = Segments, Session = "game", Axes = Axes.Godot,
      });
      _fan.Subscribe("program");
    }

    public override void _Process(double delta) {
      _fan.Poll();
      if (_fan.SampleNow("program") is not {} shot) return;
      CameraPose pose = View.FitToAspect(shot.Pose, GetViewport().GetVisibleRect().Size.Aspect());
      (Vec3 p, Quat q, Lens lens) = (pose.Position, pose.Rotation, pose.Lens);
      GlobalTransform = new Transform3D(
          new Basis(new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W)),
          new Vector3((float)p.X, (float)p.Y, (float)p.Z));
      (float near, float far) = ((float)lens.NearClip, (float)lens.FarClip);
      if (lens.Orthographic) SetOrthogonal(2 * (float)lens.OrthoSize, near, far);
      else SetPerspective((float)lens.Fov, near, far);
    }

    public override void _ExitTree() {
      _fan.Dispose();
      RequestReady();  // Otherwise Godot does not call _Ready when the node enters the tree again.
    }
  }
}
