#nullable enable
// Generated from proto/camdirector/v1 by client_sdk/generate_csharp.py. Do not edit it: change the
// schema, which describes each field, and run `./run promise`.
using System.Collections.Generic;

namespace Camdirector.Proto {
  enum Axes {
    Unspecified = 0,
    Unity = 1,
    Godot = 2,
    Unreal = 3,
    Source = 4,
    Gltf = 5,
    Blender = 6,
  }

  enum Blocks {
    Unspecified = 0,
    Sight = 1,
    Camera = 2,
  }

  enum Code {
    Unspecified = 0,
    Malformed = 1,
    Invalid = 2,
    NotFound = 3,
    Forbidden = 4,
    Limit = 5,
    WrongVersion = 6,
    NoSession = 7,
    SessionEnded = 8,
    Replaced = 9,
    TooSlow = 10,
    TimedOut = 11,
    ShuttingDown = 12,
    Internal = 13,
    Unauthorized = 14,
    Busy = 15,
    Conflict = 16,
    TooLate = 17,
  }

  enum Control {
    Unspecified = 0,
    Rules = 1,
    Director = 2,
    Taken = 3,
    Held = 4,
  }

  enum Curve {
    Unspecified = 0,
    EaseInOut = 1,
    Linear = 2,
    EaseIn = 3,
    EaseOut = 4,
  }

  enum FrameState {
    Unspecified = 0,
    Live = 1,
    Paused = 2,
    Stale = 3,
  }

  enum Role {
    Unspecified = 0,
    Publisher = 1,
    Peer = 2,
    Operator = 3,
    Crew = 4,
    Spectator = 5,
  }

  sealed class Ack : IReadable {
    public ulong Sequence;
    public void ClearFields() {
      Sequence = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Sequence = reader.UInt64(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class AiredEvent : IReadable {
    public string Feed = "";
    public Event? Event;
    Event? _spareEvent;
    public void ClearFields() {
      Feed = "";
      Event = null;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Feed = reader.String(); break;
        case 2: Event = reader.Message(_spareEvent ??= new()); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class AiredGameData : IReadable {
    public string Feed = "";
    public uint Epoch;
    public long TimeUs;
    public byte[] Data = System.Array.Empty<byte>();
    public bool Key;
    public bool Restart;
    public void ClearFields() {
      Feed = "";
      Epoch = default;
      TimeUs = default;
      Data = System.Array.Empty<byte>();
      Key = default;
      Restart = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Feed = reader.String(); break;
        case 2: Epoch = reader.UInt32(); break;
        case 3: TimeUs = reader.Int64(); break;
        case 4: Data = reader.Bytes(); break;
        case 5: Key = reader.Bool(); break;
        case 6: Restart = reader.Bool(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Anchor : IReadable {
    public ulong Entity;
    public Vec3? Position;
    public float PositionWeight;
    public float AimWeight;
    Vec3? _sparePosition;
    public void ClearFields() {
      Entity = default;
      Position = null;
      PositionWeight = default;
      AimWeight = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Entity = reader.UInt64(); break;
        case 2: Position = reader.Message(_sparePosition ??= new()); break;
        case 3: PositionWeight = reader.Float(); break;
        case 4: AimWeight = reader.Float(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Blending : IReadable {
    public string From = "";
    public float Share;
    public void ClearFields() {
      From = "";
      Share = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: From = reader.String(); break;
        case 2: Share = reader.Float(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class CameraShare : IWritable {
    public string Camera = "";
    public double? Share;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Camera)) writer.Key(1, WireType.Sized).String(Camera);
      if (Share != null) writer.Key(2, WireType.Fixed64).Double(Share.Value);
    }
  }

  sealed class ClientMessage : IWritable {
    public ulong Sequence;
    public long? AtTimeUs;
    public bool Lasting;
    public ulong? LastTick;
    public Replay? Cue;
    public IWritable? Body;
    public void WriteFields(WireWriter writer) {
      if (Sequence != 0) writer.Key(1, WireType.Varint).UInt64(Sequence);
      if (AtTimeUs != null) writer.Key(2, WireType.Varint).Int64(AtTimeUs.Value);
      if (Lasting) writer.Key(10, WireType.Varint).Bool(Lasting);
      if (LastTick != null) writer.Key(12, WireType.Varint).UInt64(LastTick.Value);
      if (Cue != null) writer.Key(40, WireType.Sized).Message(Cue);
      if (Body != null) {
        int number = Body switch {
          Hello _ => 3,
          Ping _ => 4,
          Snapshot _ => 5,
          Spawn _ => 6,
          Despawn _ => 7,
          Event _ => 8,
          GameData _ => 11,
          ShiftOrigin _ => 16,
          Pause _ => 17,
          Resume _ => 18,
          StartEpoch _ => 19,
          End _ => 20,
          SetLevel _ => 31,
          SetConfig _ => 21,
          PutCamera _ => 22,
          PatchCamera _ => 38,
          RemoveCamera _ => 23,
          Retarget _ => 24,
          Snap _ => 25,
          Steer _ => 9,
          Take _ => 26,
          Release _ => 32,
          Hold _ => 33,
          Restrict _ => 34,
          SetDirector _ => 35,
          PatchDirector _ => 39,
          PlayCue _ => 41,
          Replay _ => 36,
          StopReplay _ => 37,
          Subscribe _ => 27,
          Unsubscribe _ => 28,
          OpenCamera _ => 29,
          CloseCamera _ => 30,
          _ => throw new System.InvalidCastException(nameof(Body)),
        };
        writer.Key(number, WireType.Sized).Message(Body);
      }
    }
  }

  sealed class ClockOffset : IReadable {
    public long OffsetUs;
    public void ClearFields() {
      OffsetUs = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: OffsetUs = reader.Int64(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Close : IReadable {
    public Code Code;
    public string Message = "";
    public void ClearFields() {
      Code = default;
      Message = "";
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Code = (Code)reader.Int32(); break;
        case 2: Message = reader.String(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class CloseCamera : IWritable {
    public string Name = "";
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Name)) writer.Key(1, WireType.Sized).String(Name);
    }
  }

  sealed class Despawn : IWritable {
    public ulong Id;
    public long? TimeUs;
    public void WriteFields(WireWriter writer) {
      if (Id != 0) writer.Key(1, WireType.Varint).UInt64(Id);
      if (TimeUs != null) writer.Key(2, WireType.Varint).Int64(TimeUs.Value);
    }
  }

  sealed class Director : IWritable {
    public Targets? Targets;
    public Targets? Focus;
    public List<string> Cameras = new();
    public bool? FreePlaces;
    public double? Foresight;
    public double? MinShot;
    public double? MaxShot;
    public double? LeadIn;
    public double? LeadOut;
    public double? SubjectHeight;
    public double? BattleRange;
    public double? MinFov;
    public double? MaxFov;
    public double? MaxSpeed;
    public List<EventRule> Events = new();
    public double? ResumeAfter;
    public uint? Seed;
    public List<string> LiveCameras = new();
    public bool? Enabled;
    public string Complements = "";
    public double? EyesShare;
    public List<CameraShare> Shares = new();
    public void WriteFields(WireWriter writer) {
      if (Targets != null) writer.Key(1, WireType.Sized).Message(Targets);
      if (Focus != null) writer.Key(2, WireType.Sized).Message(Focus);
      foreach (var item in Cameras) writer.Key(3, WireType.Sized).String(item);
      if (FreePlaces != null) writer.Key(4, WireType.Varint).Bool(FreePlaces.Value);
      if (Foresight != null) writer.Key(5, WireType.Fixed64).Double(Foresight.Value);
      if (MinShot != null) writer.Key(6, WireType.Fixed64).Double(MinShot.Value);
      if (MaxShot != null) writer.Key(7, WireType.Fixed64).Double(MaxShot.Value);
      if (LeadIn != null) writer.Key(8, WireType.Fixed64).Double(LeadIn.Value);
      if (LeadOut != null) writer.Key(9, WireType.Fixed64).Double(LeadOut.Value);
      if (SubjectHeight != null) writer.Key(10, WireType.Fixed64).Double(SubjectHeight.Value);
      if (BattleRange != null) writer.Key(11, WireType.Fixed64).Double(BattleRange.Value);
      if (MinFov != null) writer.Key(12, WireType.Fixed64).Double(MinFov.Value);
      if (MaxFov != null) writer.Key(13, WireType.Fixed64).Double(MaxFov.Value);
      if (MaxSpeed != null) writer.Key(14, WireType.Fixed64).Double(MaxSpeed.Value);
      foreach (var item in Events) writer.Key(15, WireType.Sized).Message(item);
      if (ResumeAfter != null) writer.Key(16, WireType.Fixed64).Double(ResumeAfter.Value);
      if (Seed != null) writer.Key(17, WireType.Varint).UInt32(Seed.Value);
      foreach (var item in LiveCameras) writer.Key(18, WireType.Sized).String(item);
      if (Enabled != null) writer.Key(19, WireType.Varint).Bool(Enabled.Value);
      if (!string.IsNullOrEmpty(Complements)) writer.Key(20, WireType.Sized).String(Complements);
      if (EyesShare != null) writer.Key(21, WireType.Fixed64).Double(EyesShare.Value);
      foreach (var item in Shares) writer.Key(22, WireType.Sized).Message(item);
    }
  }

  sealed class Done : IReadable {
    public ulong Sequence;
    public ulong Tick;
    public void ClearFields() {
      Sequence = default;
      Tick = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Sequence = reader.UInt64(); break;
        case 2: Tick = reader.UInt64(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class End : IWritable {
    public void WriteFields(WireWriter writer) {}
  }

  sealed class EntityChanges : IReadable {
    public string Feed = "";
    public bool Reset;
    public List<Spawn> Described = new();
    public List<ulong> Removed = new();
    public void ClearFields() {
      Feed = "";
      Reset = default;
      Described.Clear();
      Removed.Clear();
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Feed = reader.String(); break;
        case 2: Reset = reader.Bool(); break;
        case 3: Described.Add(reader.Message(new Spawn())); break;
        case 4: reader.Numbers(Removed, WireType.Varint, r => r.UInt64()); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class EntityFrame : IReadable {
    public string Feed = "";
    public ulong Tick;
    public uint Epoch;
    public long TimeUs;
    public List<ulong> Ids = new();
    public List<double> Positions = new();
    public List<float> Rotations = new();
    public List<uint> Stretches = new();
    public Origin? Origin;
    public List<ulong> Aimed = new();
    public List<float> Aims = new();
    Origin? _spareOrigin;
    public void ClearFields() {
      Feed = "";
      Tick = default;
      Epoch = default;
      TimeUs = default;
      Ids.Clear();
      Positions.Clear();
      Rotations.Clear();
      Stretches.Clear();
      Origin = null;
      Aimed.Clear();
      Aims.Clear();
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Feed = reader.String(); break;
        case 2: Tick = reader.UInt64(); break;
        case 3: Epoch = reader.UInt32(); break;
        case 4: TimeUs = reader.Int64(); break;
        case 5: reader.Numbers(Ids, WireType.Varint, r => r.UInt64()); break;
        case 6: reader.Numbers(Positions, WireType.Fixed64, r => r.Double()); break;
        case 7: reader.Numbers(Rotations, WireType.Fixed32, r => r.Float()); break;
        case 8: reader.Numbers(Stretches, WireType.Varint, r => r.UInt32()); break;
        case 9: Origin = reader.Message(_spareOrigin ??= new()); break;
        case 10: reader.Numbers(Aimed, WireType.Varint, r => r.UInt64()); break;
        case 11: reader.Numbers(Aims, WireType.Fixed32, r => r.Float()); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Error : IReadable {
    public ulong Sequence;
    public Code Code;
    public string Message = "";
    public string Key = "";
    public void ClearFields() {
      Sequence = default;
      Code = default;
      Message = "";
      Key = "";
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Sequence = reader.UInt64(); break;
        case 2: Code = (Code)reader.Int32(); break;
        case 3: Message = reader.String(); break;
        case 4: Key = reader.String(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Event : IReadable, IWritable {
    public long? TimeUs;
    public string Kind = "";
    public ulong Subject;
    public ulong Object;
    public double Importance;
    public Vec3? Position;
    Vec3? _sparePosition;
    public void ClearFields() {
      TimeUs = null;
      Kind = "";
      Subject = default;
      Object = default;
      Importance = default;
      Position = null;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: TimeUs = reader.Int64(); break;
        case 2: Kind = reader.String(); break;
        case 3: Subject = reader.UInt64(); break;
        case 4: Object = reader.UInt64(); break;
        case 5: Importance = reader.Double(); break;
        case 6: Position = reader.Message(_sparePosition ??= new()); break;
        default: reader.Skip(); break;
      }
    }
    public void WriteFields(WireWriter writer) {
      if (TimeUs != null) writer.Key(1, WireType.Varint).Int64(TimeUs.Value);
      if (!string.IsNullOrEmpty(Kind)) writer.Key(2, WireType.Sized).String(Kind);
      if (Subject != 0) writer.Key(3, WireType.Varint).UInt64(Subject);
      if (Object != 0) writer.Key(4, WireType.Varint).UInt64(Object);
      if (Importance != 0) writer.Key(5, WireType.Fixed64).Double(Importance);
      if (Position != null) writer.Key(6, WireType.Sized).Message(Position);
    }
  }

  sealed class EventRule : IWritable {
    public string Kind = "";
    public double? Importance;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Kind)) writer.Key(1, WireType.Sized).String(Kind);
      if (Importance != null) writer.Key(2, WireType.Fixed64).Double(Importance.Value);
    }
  }

  sealed class Frame : IReadable {
    public string Feed = "";
    public ulong Tick;
    public uint Epoch;
    public long TimeUs;
    public Vec3? Position;
    public Quat? Rotation;
    public double? Fov;
    public double? OrthoSize;
    public double Aspect;
    public uint Shot;
    public bool Cut;
    public FrameState State;
    public bool TargetLost;
    public ulong Subject;
    public string SubjectName = "";
    public Anchor? Anchor;
    public string Camera = "";
    public Vec3? Pivot;
    public ulong InputNumber;
    public TurnRange? TurnRange;
    public Origin? Origin;
    public double NearClip;
    public double FarClip;
    public double FocusDistance;
    public bool OutOfFrame;
    public Blending? Blending;
    public Control Control;
    public Replaying? Replay;
    public string EpochLabel = "";
    public bool WorthShowing;
    public ulong Hidden;
    Vec3? _sparePosition;
    Quat? _spareRotation;
    Anchor? _spareAnchor;
    Vec3? _sparePivot;
    TurnRange? _spareTurnRange;
    Origin? _spareOrigin;
    Blending? _spareBlending;
    Replaying? _spareReplay;
    public void ClearFields() {
      Feed = "";
      Tick = default;
      Epoch = default;
      TimeUs = default;
      Position = null;
      Rotation = null;
      Fov = null;
      OrthoSize = null;
      Aspect = default;
      Shot = default;
      Cut = default;
      State = default;
      TargetLost = default;
      Subject = default;
      SubjectName = "";
      Anchor = null;
      Camera = "";
      Pivot = null;
      InputNumber = default;
      TurnRange = null;
      Origin = null;
      NearClip = default;
      FarClip = default;
      FocusDistance = default;
      OutOfFrame = default;
      Blending = null;
      Control = default;
      Replay = null;
      EpochLabel = "";
      WorthShowing = default;
      Hidden = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Feed = reader.String(); break;
        case 2: Tick = reader.UInt64(); break;
        case 3: Epoch = reader.UInt32(); break;
        case 4: TimeUs = reader.Int64(); break;
        case 5: Position = reader.Message(_sparePosition ??= new()); break;
        case 6: Rotation = reader.Message(_spareRotation ??= new()); break;
        case 7: Fov = reader.Double(); break;
        case 8: OrthoSize = reader.Double(); break;
        case 9: Aspect = reader.Double(); break;
        case 10: Shot = reader.UInt32(); break;
        case 11: Cut = reader.Bool(); break;
        case 12: State = (FrameState)reader.Int32(); break;
        case 13: TargetLost = reader.Bool(); break;
        case 14: Subject = reader.UInt64(); break;
        case 15: SubjectName = reader.String(); break;
        case 16: Anchor = reader.Message(_spareAnchor ??= new()); break;
        case 17: Camera = reader.String(); break;
        case 18: Pivot = reader.Message(_sparePivot ??= new()); break;
        case 19: InputNumber = reader.UInt64(); break;
        case 20: TurnRange = reader.Message(_spareTurnRange ??= new()); break;
        case 21: Origin = reader.Message(_spareOrigin ??= new()); break;
        case 22: NearClip = reader.Double(); break;
        case 23: FarClip = reader.Double(); break;
        case 24: FocusDistance = reader.Double(); break;
        case 25: OutOfFrame = reader.Bool(); break;
        case 26: Blending = reader.Message(_spareBlending ??= new()); break;
        case 27: Control = (Control)reader.Int32(); break;
        case 28: Replay = reader.Message(_spareReplay ??= new()); break;
        case 29: EpochLabel = reader.String(); break;
        case 30: WorthShowing = reader.Bool(); break;
        case 31: Hidden = reader.UInt64(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class GameData : IWritable {
    public long TimeUs;
    public System.ReadOnlyMemory<byte> Data;
    public bool Key;
    public bool Restart;
    public void WriteFields(WireWriter writer) {
      if (TimeUs != 0) writer.Key(1, WireType.Varint).Int64(TimeUs);
      if (Data.Length > 0) writer.Key(2, WireType.Sized).Bytes(Data);
      if (Key) writer.Key(3, WireType.Varint).Bool(Key);
      if (Restart) writer.Key(4, WireType.Varint).Bool(Restart);
    }
  }

  sealed class Hello : IWritable {
    public uint Version;
    public Role Role;
    public string Session = "";
    public string Token = "";
    public Axes Axes;
    public string Name = "";
    public ulong Instance;
    public bool OwnClock;
    public bool FlagsTeleports;
    public SetConfig? Config;
    public double? Speed;
    public bool Unpaced;
    public uint Attempt;
    public void WriteFields(WireWriter writer) {
      if (Version != 0) writer.Key(1, WireType.Varint).UInt32(Version);
      if (Role != 0) writer.Key(2, WireType.Varint).Int32((int)Role);
      if (!string.IsNullOrEmpty(Session)) writer.Key(3, WireType.Sized).String(Session);
      if (!string.IsNullOrEmpty(Token)) writer.Key(4, WireType.Sized).String(Token);
      if (Axes != 0) writer.Key(5, WireType.Varint).Int32((int)Axes);
      if (!string.IsNullOrEmpty(Name)) writer.Key(6, WireType.Sized).String(Name);
      if (Instance != 0) writer.Key(7, WireType.Varint).UInt64(Instance);
      if (OwnClock) writer.Key(8, WireType.Varint).Bool(OwnClock);
      if (FlagsTeleports) writer.Key(9, WireType.Varint).Bool(FlagsTeleports);
      if (Config != null) writer.Key(10, WireType.Sized).Message(Config);
      if (Speed != null) writer.Key(11, WireType.Fixed64).Double(Speed.Value);
      if (Unpaced) writer.Key(12, WireType.Varint).Bool(Unpaced);
      if (Attempt != 0) writer.Key(13, WireType.Varint).UInt32(Attempt);
    }
  }

  sealed class Hold : IWritable {
    public string Output = "";
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
    }
  }

  sealed class LevelPart : IReadable {
    public uint Part;
    public uint Parts;
    public Vec3? Place;
    public byte[] Corners = System.Array.Empty<byte>();
    Vec3? _sparePlace;
    public void ClearFields() {
      Part = default;
      Parts = default;
      Place = null;
      Corners = System.Array.Empty<byte>();
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Part = reader.UInt32(); break;
        case 2: Parts = reader.UInt32(); break;
        case 3: Place = reader.Message(_sparePlace ??= new()); break;
        case 4: Corners = reader.Bytes(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class ListedSegment : IReadable {
    public string Path = "";
    public long FromUs;
    public long ToUs;
    public uint Epoch;
    public ulong LastTick;
    public void ClearFields() {
      Path = "";
      FromUs = default;
      ToUs = default;
      Epoch = default;
      LastTick = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Path = reader.String(); break;
        case 2: FromUs = reader.Int64(); break;
        case 3: ToUs = reader.Int64(); break;
        case 4: Epoch = reader.UInt32(); break;
        case 5: LastTick = reader.UInt64(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class OpenCamera : IWritable {
    public string Name = "";
    public string CopyOf = "";
    public string? Toml;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Name)) writer.Key(1, WireType.Sized).String(Name);
      if (!string.IsNullOrEmpty(CopyOf)) writer.Key(2, WireType.Sized).String(CopyOf);
      if (Toml != null) writer.Key(4, WireType.Sized).String(Toml);
    }
  }

  sealed class Origin : IReadable {
    public Vec3? Offset;
    public long SinceUs;
    Vec3? _spareOffset;
    public void ClearFields() {
      Offset = null;
      SinceUs = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Offset = reader.Message(_spareOffset ??= new()); break;
        case 2: SinceUs = reader.Int64(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Pack : IReadable {
    public List<ServerMessage> Messages = new();
    public List<bool> SameEntities = new();
    public List<long> Numbers = new();
    public double Millimetre;
    public string Next = "";
    public string Start = "";
    public string Level = "";
    public void ClearFields() {
      Messages.Clear();
      SameEntities.Clear();
      Numbers.Clear();
      Millimetre = default;
      Next = "";
      Start = "";
      Level = "";
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Messages.Add(reader.Message(new ServerMessage())); break;
        case 2: reader.Numbers(SameEntities, WireType.Varint, r => r.Bool()); break;
        case 3: reader.Numbers(Numbers, WireType.Varint, r => r.SInt64()); break;
        case 4: Millimetre = reader.Double(); break;
        case 5: Next = reader.String(); break;
        case 6: Start = reader.String(); break;
        case 7: Level = reader.String(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class PatchCamera : IWritable {
    public string Camera = "";
    public List<string> Keys = new();
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Camera)) writer.Key(1, WireType.Sized).String(Camera);
      foreach (var item in Keys) writer.Key(2, WireType.Sized).String(item);
    }
  }

  sealed class PatchDirector : IWritable {
    public string Output = "";
    public List<string> Keys = new();
    public Director? Values;
    public Director? Before;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
      foreach (var item in Keys) writer.Key(2, WireType.Sized).String(item);
      if (Values != null) writer.Key(3, WireType.Sized).Message(Values);
      if (Before != null) writer.Key(4, WireType.Sized).Message(Before);
    }
  }

  sealed class Pause : IWritable {
    public long? TimeUs;
    public void WriteFields(WireWriter writer) {
      if (TimeUs != null) writer.Key(1, WireType.Varint).Int64(TimeUs.Value);
    }
  }

  sealed class Ping : IWritable {
    public void WriteFields(WireWriter writer) {}
  }

  sealed class Plan : IReadable {
    public string Feed = "";
    public ulong Tick;
    public List<PlannedShot> Shots = new();
    public List<Event> Events = new();
    public bool Overruled;
    public void ClearFields() {
      Feed = "";
      Tick = default;
      Shots.Clear();
      Events.Clear();
      Overruled = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Feed = reader.String(); break;
        case 2: Tick = reader.UInt64(); break;
        case 3: Shots.Add(reader.Message(new PlannedShot())); break;
        case 4: Events.Add(reader.Message(new Event())); break;
        case 5: Overruled = reader.Bool(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class PlannedShot : IReadable {
    public long TimeUs;
    public string Camera = "";
    public ulong Subject;
    public string Reason = "";
    public void ClearFields() {
      TimeUs = default;
      Camera = "";
      Subject = default;
      Reason = "";
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: TimeUs = reader.Int64(); break;
        case 2: Camera = reader.String(); break;
        case 3: Subject = reader.UInt64(); break;
        case 4: Reason = reader.String(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class PlayCue : IWritable {
    public string Output = "";
    public uint? Number;
    public double? Speed;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
      if (Number != null) writer.Key(2, WireType.Varint).UInt32(Number.Value);
      if (Speed != null) writer.Key(3, WireType.Fixed64).Double(Speed.Value);
    }
  }

  sealed class Pong : IReadable {
    public void ClearFields() {}
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        default: reader.Skip(); break;
      }
    }
  }

  sealed class PutCamera : IWritable {
    public string? Toml;
    public uint? InsertAt;
    public void WriteFields(WireWriter writer) {
      if (Toml != null) writer.Key(2, WireType.Sized).String(Toml);
      if (InsertAt != null) writer.Key(3, WireType.Varint).UInt32(InsertAt.Value);
    }
  }

  sealed class Quat : IReadable {
    public double X;
    public double Y;
    public double Z;
    public double W;
    public void ClearFields() {
      X = default;
      Y = default;
      Z = default;
      W = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: X = reader.Double(); break;
        case 2: Y = reader.Double(); break;
        case 3: Z = reader.Double(); break;
        case 4: W = reader.Double(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Release : IWritable {
    public string Output = "";
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
    }
  }

  sealed class RemoveCamera : IWritable {
    public string Camera = "";
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Camera)) writer.Key(1, WireType.Sized).String(Camera);
    }
  }

  sealed class Replay : IReadable, IWritable {
    public string Output = "";
    public string Camera = "";
    public long? FromUs;
    public double? Back;
    public long? ToUs;
    public double? Speed;
    public ulong Subject;
    public string SubjectName = "";
    public void ClearFields() {
      Output = "";
      Camera = "";
      FromUs = null;
      Back = null;
      ToUs = null;
      Speed = null;
      Subject = default;
      SubjectName = "";
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Output = reader.String(); break;
        case 2: Camera = reader.String(); break;
        case 3: FromUs = reader.Int64(); break;
        case 4: Back = reader.Double(); break;
        case 5: ToUs = reader.Int64(); break;
        case 6: Speed = reader.Double(); break;
        case 7: Subject = reader.UInt64(); break;
        case 8: SubjectName = reader.String(); break;
        default: reader.Skip(); break;
      }
    }
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
      if (!string.IsNullOrEmpty(Camera)) writer.Key(2, WireType.Sized).String(Camera);
      if (FromUs != null) writer.Key(3, WireType.Varint).Int64(FromUs.Value);
      if (Back != null) writer.Key(4, WireType.Fixed64).Double(Back.Value);
      if (ToUs != null) writer.Key(5, WireType.Varint).Int64(ToUs.Value);
      if (Speed != null) writer.Key(6, WireType.Fixed64).Double(Speed.Value);
      if (Subject != 0) writer.Key(7, WireType.Varint).UInt64(Subject);
      if (!string.IsNullOrEmpty(SubjectName)) writer.Key(8, WireType.Sized).String(SubjectName);
    }
  }

  sealed class Replaying : IReadable {
    public long TimeUs;
    public long FromUs;
    public long ToUs;
    public double Speed;
    public void ClearFields() {
      TimeUs = default;
      FromUs = default;
      ToUs = default;
      Speed = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: TimeUs = reader.Int64(); break;
        case 2: FromUs = reader.Int64(); break;
        case 3: ToUs = reader.Int64(); break;
        case 4: Speed = reader.Double(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Restrict : IReadable, IWritable {
    public string Output = "";
    public Targets? Only;
    public Targets? Exclude;
    Targets? _spareOnly;
    Targets? _spareExclude;
    public void ClearFields() {
      Output = "";
      Only = null;
      Exclude = null;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Output = reader.String(); break;
        case 2: Only = reader.Message(_spareOnly ??= new()); break;
        case 3: Exclude = reader.Message(_spareExclude ??= new()); break;
        default: reader.Skip(); break;
      }
    }
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
      if (Only != null) writer.Key(2, WireType.Sized).Message(Only);
      if (Exclude != null) writer.Key(3, WireType.Sized).Message(Exclude);
    }
  }

  sealed class Resume : IWritable {
    public long? TimeUs;
    public void WriteFields(WireWriter writer) {
      if (TimeUs != null) writer.Key(1, WireType.Varint).Int64(TimeUs.Value);
    }
  }

  sealed class Retarget : IWritable {
    public string Camera = "";
    public Targets? Targets;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Camera)) writer.Key(1, WireType.Sized).String(Camera);
      if (Targets != null) writer.Key(2, WireType.Sized).Message(Targets);
    }
  }

  sealed class SegmentList : IReadable {
    public List<ListedSegment> Segments = new();
    public string Next = "";
    public bool Ended;
    public void ClearFields() {
      Segments.Clear();
      Next = "";
      Ended = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Segments.Add(reader.Message(new ListedSegment())); break;
        case 2: Next = reader.String(); break;
        case 3: Ended = reader.Bool(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class ServerMessage : IReadable {
    public byte[]? Packed;
    public IReadable? Body;
    Frame? _spareFrame;
    EntityFrame? _spareEntityFrame;
    EntityChanges? _spareEntityChanges;
    AiredEvent? _spareEvent;
    Welcome? _spareWelcome;
    SessionInfo? _spareSessionInfo;
    Ack? _spareAck;
    Done? _spareDone;
    Error? _spareError;
    Warning? _spareWarning;
    ClockOffset? _spareClockOffset;
    Pong? _sparePong;
    Close? _spareClose;
    Plan? _sparePlan;
    LevelPart? _spareLevelPart;
    AiredGameData? _spareGameData;
    public void ClearFields() {
      Packed = null;
      Body?.ClearFields();
      Body = null;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 17: Packed = reader.Bytes(); break;
        case 1: Body = reader.Message(_spareFrame ??= new()); break;
        case 2: Body = reader.Message(_spareEntityFrame ??= new()); break;
        case 3: Body = reader.Message(_spareEntityChanges ??= new()); break;
        case 4: Body = reader.Message(_spareEvent ??= new()); break;
        case 5: Body = reader.Message(_spareWelcome ??= new()); break;
        case 6: Body = reader.Message(_spareSessionInfo ??= new()); break;
        case 7: Body = reader.Message(_spareAck ??= new()); break;
        case 8: Body = reader.Message(_spareDone ??= new()); break;
        case 9: Body = reader.Message(_spareError ??= new()); break;
        case 10: Body = reader.Message(_spareWarning ??= new()); break;
        case 11: Body = reader.Message(_spareClockOffset ??= new()); break;
        case 12: Body = reader.Message(_sparePong ??= new()); break;
        case 13: Body = reader.Message(_spareClose ??= new()); break;
        case 14: Body = reader.Message(_sparePlan ??= new()); break;
        case 15: Body = reader.Message(_spareLevelPart ??= new()); break;
        case 16: Body = reader.Message(_spareGameData ??= new()); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class SessionInfo : IReadable {
    public uint TickRate;
    public Axes Axes;
    public List<string> Cameras = new();
    public double Delay;
    public double Speed;
    public List<string> Outputs = new();
    public List<string> Insets = new();
    public Replay? Cue;
    public uint CueNumber;
    public List<Restrict> Restrictions = new();
    public double ReplayWindow;
    Replay? _spareCue;
    public void ClearFields() {
      TickRate = default;
      Axes = default;
      Cameras.Clear();
      Delay = default;
      Speed = default;
      Outputs.Clear();
      Insets.Clear();
      Cue = null;
      CueNumber = default;
      Restrictions.Clear();
      ReplayWindow = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: TickRate = reader.UInt32(); break;
        case 2: Axes = (Axes)reader.Int32(); break;
        case 3: Cameras.Add(reader.String()); break;
        case 4: Delay = reader.Double(); break;
        case 5: Speed = reader.Double(); break;
        case 6: Outputs.Add(reader.String()); break;
        case 8: Insets.Add(reader.String()); break;
        case 9: Cue = reader.Message(_spareCue ??= new()); break;
        case 10: CueNumber = reader.UInt32(); break;
        case 11: Restrictions.Add(reader.Message(new Restrict())); break;
        case 12: ReplayWindow = reader.Double(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class SetConfig : IWritable {
    public string? Toml;
    public void WriteFields(WireWriter writer) {
      if (Toml != null) writer.Key(2, WireType.Sized).String(Toml);
    }
  }

  sealed class SetDirector : IWritable {
    public string Output = "";
    public bool? Enabled;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
      if (Enabled != null) writer.Key(2, WireType.Varint).Bool(Enabled.Value);
    }
  }

  sealed class SetLevel : IWritable {
    public List<double> Vertices = new();
    public List<uint> Triangles = new();
    public uint Part;
    public bool More;
    public Axes Axes;
    public long? TimeUs;
    public List<Blocks> Blocks = new();
    public List<double> KeepIn = new();
    public List<double> KeepOut = new();
    public string File = "";
    public void WriteFields(WireWriter writer) {
      writer.Numbers(1, Vertices, (w, item) => w.Double(item));
      writer.Numbers(2, Triangles, (w, item) => w.UInt32(item));
      if (Part != 0) writer.Key(3, WireType.Varint).UInt32(Part);
      if (More) writer.Key(4, WireType.Varint).Bool(More);
      if (Axes != 0) writer.Key(5, WireType.Varint).Int32((int)Axes);
      if (TimeUs != null) writer.Key(6, WireType.Varint).Int64(TimeUs.Value);
      writer.Numbers(7, Blocks, (w, item) => w.Int32((int)item));
      writer.Numbers(8, KeepIn, (w, item) => w.Double(item));
      writer.Numbers(9, KeepOut, (w, item) => w.Double(item));
      if (!string.IsNullOrEmpty(File)) writer.Key(10, WireType.Sized).String(File);
    }
  }

  sealed class ShiftOrigin : IWritable {
    public long TimeUs;
    public Vec3? Offset;
    public void WriteFields(WireWriter writer) {
      if (TimeUs != 0) writer.Key(1, WireType.Varint).Int64(TimeUs);
      if (Offset != null) writer.Key(2, WireType.Sized).Message(Offset);
    }
  }

  sealed class Snap : IWritable {
    public string Camera = "";
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Camera)) writer.Key(1, WireType.Sized).String(Camera);
    }
  }

  sealed class Snapshot : IWritable {
    public long TimeUs;
    public long? CompleteThroughUs;
    public List<ulong> Ids = new();
    public List<double> Positions = new();
    public List<float> Rotations = new();
    public List<ulong> Teleported = new();
    public List<ulong> GuessedTeleports = new();
    public List<ulong> GuessedRotations = new();
    public List<ulong> Aimed = new();
    public List<float> Aims = new();
    public void WriteFields(WireWriter writer) {
      if (TimeUs != 0) writer.Key(1, WireType.Varint).Int64(TimeUs);
      if (CompleteThroughUs != null) writer.Key(2, WireType.Varint).Int64(CompleteThroughUs.Value);
      writer.Numbers(3, Ids, (w, item) => w.UInt64(item));
      writer.Numbers(4, Positions, (w, item) => w.Double(item));
      writer.Numbers(5, Rotations, (w, item) => w.Float(item));
      writer.Numbers(6, Teleported, (w, item) => w.UInt64(item));
      writer.Numbers(7, GuessedTeleports, (w, item) => w.UInt64(item));
      writer.Numbers(8, GuessedRotations, (w, item) => w.UInt64(item));
      writer.Numbers(9, Aimed, (w, item) => w.UInt64(item));
      writer.Numbers(10, Aims, (w, item) => w.Float(item));
    }
  }

  sealed class Spawn : IReadable, IWritable {
    public ulong Id;
    public string Name = "";
    public List<string> Tags = new();
    public double Radius;
    public double? Weight;
    public long? TimeUs;
    public Vec3? Box;
    public double? Height;
    public double OriginShare;
    public double? EyeHeight;
    Vec3? _spareBox;
    public void ClearFields() {
      Id = default;
      Name = "";
      Tags.Clear();
      Radius = default;
      Weight = null;
      TimeUs = null;
      Box = null;
      Height = null;
      OriginShare = default;
      EyeHeight = null;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Id = reader.UInt64(); break;
        case 2: Name = reader.String(); break;
        case 3: Tags.Add(reader.String()); break;
        case 4: Radius = reader.Double(); break;
        case 5: Weight = reader.Double(); break;
        case 6: TimeUs = reader.Int64(); break;
        case 7: Box = reader.Message(_spareBox ??= new()); break;
        case 8: Height = reader.Double(); break;
        case 9: OriginShare = reader.Double(); break;
        case 10: EyeHeight = reader.Double(); break;
        default: reader.Skip(); break;
      }
    }
    public void WriteFields(WireWriter writer) {
      if (Id != 0) writer.Key(1, WireType.Varint).UInt64(Id);
      if (!string.IsNullOrEmpty(Name)) writer.Key(2, WireType.Sized).String(Name);
      foreach (var item in Tags) writer.Key(3, WireType.Sized).String(item);
      if (Radius != 0) writer.Key(4, WireType.Fixed64).Double(Radius);
      if (Weight != null) writer.Key(5, WireType.Fixed64).Double(Weight.Value);
      if (TimeUs != null) writer.Key(6, WireType.Varint).Int64(TimeUs.Value);
      if (Box != null) writer.Key(7, WireType.Sized).Message(Box);
      if (Height != null) writer.Key(8, WireType.Fixed64).Double(Height.Value);
      if (OriginShare != 0) writer.Key(9, WireType.Fixed64).Double(OriginShare);
      if (EyeHeight != null) writer.Key(10, WireType.Fixed64).Double(EyeHeight.Value);
    }
  }

  sealed class StartEpoch : IWritable {
    public string? Label;
    public void WriteFields(WireWriter writer) {
      if (Label != null) writer.Key(1, WireType.Sized).String(Label);
    }
  }

  sealed class Steer : IWritable {
    public string Camera = "";
    public double LookX;
    public double LookY;
    public double MoveX;
    public double MoveY;
    public double MoveZ;
    public double Zoom;
    public double TurnYaw;
    public double TurnPitch;
    public double? Yaw;
    public double? Pitch;
    public ulong Number;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Camera)) writer.Key(1, WireType.Sized).String(Camera);
      if (LookX != 0) writer.Key(2, WireType.Fixed64).Double(LookX);
      if (LookY != 0) writer.Key(3, WireType.Fixed64).Double(LookY);
      if (MoveX != 0) writer.Key(4, WireType.Fixed64).Double(MoveX);
      if (MoveY != 0) writer.Key(5, WireType.Fixed64).Double(MoveY);
      if (MoveZ != 0) writer.Key(6, WireType.Fixed64).Double(MoveZ);
      if (Zoom != 0) writer.Key(7, WireType.Fixed64).Double(Zoom);
      if (TurnYaw != 0) writer.Key(8, WireType.Fixed64).Double(TurnYaw);
      if (TurnPitch != 0) writer.Key(9, WireType.Fixed64).Double(TurnPitch);
      if (Yaw != null) writer.Key(10, WireType.Fixed64).Double(Yaw.Value);
      if (Pitch != null) writer.Key(11, WireType.Fixed64).Double(Pitch.Value);
      if (Number != 0) writer.Key(12, WireType.Varint).UInt64(Number);
    }
  }

  sealed class StopReplay : IWritable {
    public string Output = "";
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Output)) writer.Key(1, WireType.Sized).String(Output);
    }
  }

  sealed class Subscribe : IWritable {
    public string Feed = "";
    public bool Entities;
    public bool Events;
    public bool Plan;
    public bool Level;
    public double MaxRate;
    public double Batch;
    public bool GameData;
    public bool Packed;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Feed)) writer.Key(1, WireType.Sized).String(Feed);
      if (Entities) writer.Key(2, WireType.Varint).Bool(Entities);
      if (Events) writer.Key(3, WireType.Varint).Bool(Events);
      if (Plan) writer.Key(4, WireType.Varint).Bool(Plan);
      if (Level) writer.Key(5, WireType.Varint).Bool(Level);
      if (MaxRate != 0) writer.Key(6, WireType.Fixed64).Double(MaxRate);
      if (Batch != 0) writer.Key(7, WireType.Fixed64).Double(Batch);
      if (GameData) writer.Key(8, WireType.Varint).Bool(GameData);
      if (Packed) writer.Key(9, WireType.Varint).Bool(Packed);
    }
  }

  sealed class Take : IWritable {
    public string Camera = "";
    public string Output = "";
    public double? Duration;
    public Curve Curve;
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Camera)) writer.Key(1, WireType.Sized).String(Camera);
      if (!string.IsNullOrEmpty(Output)) writer.Key(2, WireType.Sized).String(Output);
      if (Duration != null) writer.Key(3, WireType.Fixed64).Double(Duration.Value);
      if (Curve != 0) writer.Key(4, WireType.Varint).Int32((int)Curve);
    }
  }

  sealed class Targets : IReadable, IWritable {
    public List<string> Tags = new();
    public List<string> Names = new();
    public List<ulong> Ids = new();
    public void ClearFields() {
      Tags.Clear();
      Names.Clear();
      Ids.Clear();
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Tags.Add(reader.String()); break;
        case 2: Names.Add(reader.String()); break;
        case 3: reader.Numbers(Ids, WireType.Varint, r => r.UInt64()); break;
        default: reader.Skip(); break;
      }
    }
    public void WriteFields(WireWriter writer) {
      foreach (var item in Tags) writer.Key(1, WireType.Sized).String(item);
      foreach (var item in Names) writer.Key(2, WireType.Sized).String(item);
      writer.Numbers(3, Ids, (w, item) => w.UInt64(item));
    }
  }

  sealed class TurnRange : IReadable {
    public float MinPitch;
    public float MaxPitch;
    public void ClearFields() {
      MinPitch = default;
      MaxPitch = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: MinPitch = reader.Float(); break;
        case 2: MaxPitch = reader.Float(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Unsubscribe : IWritable {
    public string Feed = "";
    public void WriteFields(WireWriter writer) {
      if (!string.IsNullOrEmpty(Feed)) writer.Key(1, WireType.Sized).String(Feed);
    }
  }

  sealed class Vec3 : IReadable, IWritable {
    public double X;
    public double Y;
    public double Z;
    public void ClearFields() {
      X = default;
      Y = default;
      Z = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: X = reader.Double(); break;
        case 2: Y = reader.Double(); break;
        case 3: Z = reader.Double(); break;
        default: reader.Skip(); break;
      }
    }
    public void WriteFields(WireWriter writer) {
      if (X != 0) writer.Key(1, WireType.Fixed64).Double(X);
      if (Y != 0) writer.Key(2, WireType.Fixed64).Double(Y);
      if (Z != 0) writer.Key(3, WireType.Fixed64).Double(Z);
    }
  }

  sealed class Warning : IReadable {
    public string Message = "";
    public void ClearFields() {
      Message = "";
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Message = reader.String(); break;
        default: reader.Skip(); break;
      }
    }
  }

  sealed class Welcome : IReadable {
    public uint Version;
    public Axes Axes;
    public bool Resumed;
    public ulong Acknowledged;
    public void ClearFields() {
      Version = default;
      Axes = default;
      Resumed = default;
      Acknowledged = default;
    }
    public void ReadField(int number, WireReader reader) {
      switch (number) {
        case 1: Version = reader.UInt32(); break;
        case 2: Axes = (Axes)reader.Int32(); break;
        case 3: Resumed = reader.Bool(); break;
        case 4: Acknowledged = reader.UInt64(); break;
        default: reader.Skip(); break;
      }
    }
  }

  static class Kinds {
    public static bool IsStreamed(IWritable message) => message is Hello or Ping or Snapshot or
        Spawn or Despawn or Event or GameData or Steer;
    public static bool HasGameScope(IWritable message) => message is Snapshot or Spawn or Despawn or
        Event or GameData or ShiftOrigin or Pause or Resume or StartEpoch or End or SetLevel;
    public static bool IsMomentary(IWritable message) => message is PutCamera or PatchCamera or
        RemoveCamera or Snap or Take or Release or Hold or Restrict or SetDirector or PatchDirector
        or PlayCue or Replay or StopReplay;
  }
}
