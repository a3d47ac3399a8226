#nullable enable
namespace Camdirector {
  // The sum of the game's origin shifts, as of one frame.
  struct Origin {
    public Vec3 Offset;
    public GameTime? Since;  // of the latest shift

    // The offset that holds at a time between two frames.
    public static Vec3 Between(in Origin earlier, in Origin later, GameTime time) =>
        time < later.Since ? earlier.Offset : later.Offset;

    public static Origin Read(JsonScanner json) {
      var origin = new Origin { Since = default(GameTime) };
      for (json.Open(); json.NextKey() is {} key;) {
        if (key == "offset") origin.Offset = FrameMessage.ReadPoint(json);
        else if (key == "since_us") origin.Since = json.Time();
        else json.Skip();
      }
      return origin;
    }
  }

  // A `frame`, with the fields that only sampling needs.
  sealed class FrameMessage {
    public Frame Frame;
    public Origin Origin;
    public ulong InputNumber;
    public (double Min, double Max)? PitchRange;  // degrees; set if the rig takes turns

    public void Read(JsonScanner json) {
      Frame = new Frame { Feed = "", SubjectName = "", Camera = "" };
      (Origin, InputNumber, PitchRange) = (default, 0, null);
      for (json.Open(); json.NextKey() is {} key;) ReadField(key, json);
      (Frame.ExactTick, Frame.Origin) = (Frame.Tick, Origin.Offset);
    }

    public static Vec3 ReadPoint(JsonScanner json) {
      Quat parts = ReadParts(json);
      return new(parts.X, parts.Y, parts.Z);
    }

    void ReadField(string key, JsonScanner json) {
      ref Lens lens = ref Frame.Pose.Lens;
      switch (key) {
        case "feed": Frame.Feed = json.Text(); break;
        case "tick": Frame.Tick = json.Count(); break;
        case "epoch": Frame.Epoch = (uint)json.Count(); break;
        case "time_us": Frame.Time = json.Time(); break;
        case "position": Frame.Pose.Position = ReadPoint(json); break;
        case "rotation": Frame.Pose.Rotation = ReadParts(json); break;
        case "fov": lens.Fov = json.Number(); break;
        case "ortho_size": (lens.Orthographic, lens.OrthoSize) = (true, json.Number()); break;
        case "aspect": lens.Aspect = json.Number(); break;
        case "near_clip": lens.NearClip = json.Number(); break;
        case "far_clip": lens.FarClip = json.Number(); break;
        case "focus_distance": lens.FocusDistance = json.Number(); break;
        case "shot": Frame.Shot = (uint)json.Count(); break;
        case "cut": Frame.Cut = json.Flag(); break;
        case "state": Frame.State = Decode.StateNamed(json.Text()); break;
        case "control": Frame.Control = Decode.ControlNamed(json.Text()); break;
        case "target_lost": Frame.TargetLost = json.Flag(); break;
        case "out_of_frame": Frame.OutOfFrame = json.Flag(); break;
        case "subject": Frame.Subject = json.Count(); break;
        case "subject_name": Frame.SubjectName = json.Text(); break;
        case "camera": Frame.Camera = json.Text(); break;
        case "pivot": Frame.Pivot = ReadPoint(json); break;
        case "anchor": Frame.Anchor = ReadAnchor(json); break;
        case "blending": Frame.Blending = ReadBlending(json); break;
        case "replay": Frame.Replay = ReadReplay(json); break;
        case "input_number": InputNumber = json.Count(); break;
        case "turn_range": PitchRange = ReadPitchRange(json); break;
        case "origin": Origin = Origin.Read(json); break;
        default: json.Skip(); break;
      }
    }

    static Quat ReadParts(JsonScanner json) {
      double x = 0, y = 0, z = 0, w = 0;
      for (json.Open(); json.NextKey() is {} key;) {
        if (key == "x") x = json.Number();
        else if (key == "y") y = json.Number();
        else if (key == "z") z = json.Number();
        else if (key == "w") w = json.Number();
        else json.Skip();
      }
      return new(x, y, z, w);
    }

    static Anchor ReadAnchor(JsonScanner json) {
      Anchor anchor = default;
      for (json.Open(); json.NextKey() is {} key;) {
        if (key == "entity") anchor.Entity = json.Count();
        else if (key == "position") anchor.Position = ReadPoint(json);
        else if (key == "position_weight") anchor.PositionWeight = (float)json.Number();
        else if (key == "aim_weight") anchor.AimWeight = (float)json.Number();
        else json.Skip();
      }
      return anchor;
    }

    static Blending ReadBlending(JsonScanner json) {
      var blending = new Blending { From = "" };
      for (json.Open(); json.NextKey() is {} key;) {
        if (key == "from") blending.From = json.Text();
        else if (key == "share") blending.Share = (float)json.Number();
        else json.Skip();
      }
      return blending;
    }

    static Replaying ReadReplay(JsonScanner json) {
      Replaying replay = default;
      for (json.Open(); json.NextKey() is {} key;) {
        if (key == "time_us") replay.Time = json.Time();
        else if (key == "from_us") replay.From = json.Time();
        else if (key == "to_us") replay.To = json.Time();
        else if (key == "speed") replay.Speed = json.Number();
        else json.Skip();
      }
      return replay;
    }

    static (double, double) ReadPitchRange(JsonScanner json) {
      double min = 0, max = 0;
      for (json.Open(); json.NextKey() is {} key;) {
        if (key == "min_pitch") min = (float)json.Number();
        else if (key == "max_pitch") max = (float)json.Number();
        else json.Skip();
      }
      return (min, max);
    }
  }
}
