#nullable enable
using Newtonsoft.Json;

namespace Camdirector {
  // A spectator reuses it.
  sealed class Steer : Outgoing {
    string _camera = "", _quotedCamera = "\"\"";
    Steering _steering;

    public ulong Number { get; set; }

    public void Next(string camera, in Steering steering) {
      if (camera != _camera) (_camera, _quotedCamera) = (camera, JsonConvert.ToString(camera));
      _steering = steering;
      ++Number;
    }

    public override void Write(JsonText text) {
      text.Raw("\"steer\":{\"camera\":").Raw(_quotedCamera).Raw(",\"number\":").Number(Number)
          .Raw(",\"look_x\":").Number(_steering.LookX).Raw(",\"look_y\":").Number(_steering.LookY)
          .Raw(",\"move_x\":").Number(_steering.MoveX).Raw(",\"move_y\":").Number(_steering.MoveY)
          .Raw(",\"move_z\":").Number(_steering.MoveZ).Raw(",\"zoom\":").Number(_steering.Zoom)
          .Raw(",\"turn_yaw\":").Number(_steering.TurnYaw)
          .Raw(",\"turn_pitch\":").Number(_steering.TurnPitch);
      if (_steering.Yaw is {} yaw) text.Raw(",\"yaw\":").Number(yaw);
      if (_steering.Pitch is {} pitch) text.Raw(",\"pitch\":").Number(pitch);
      text.Raw("}");
    }
  }
}
