#nullable enable
using System;
using System.Linq;

namespace Camdirector {
  // From the generated messages to the SDK's public types. The results share nothing that the
  // link will reuse.
  static class Decode {
    static class Values<T> where T : Enum {
      public static readonly T[] All = (T[])Enum.GetValues(typeof(T));
    }

    public static Axes AxesOf(Proto.Axes axes) => ValueAt<Axes>((int)axes);
    public static Code CodeOf(Proto.Code code) => ValueAt<Code>((int)code);
    public static GameTime TimeOf(long microseconds) => GameTime.FromMicroseconds(microseconds);
    public static Vec3? PointOf(Proto.Vec3? p) => p == null ? null : new Vec3(p.X, p.Y, p.Z);

    public static Origin OriginOf(Proto.Origin? origin) => origin == null ? default : new Origin {
      Offset = PointOf(origin.Offset) ?? default, Since = TimeOf(origin.SinceUs),
    };

    public static Frame FrameOf(Proto.Frame frame, Axes axes) => new() {
      Feed = frame.Feed, Tick = frame.Tick, ExactTick = frame.Tick, Epoch = frame.Epoch,
      Time = TimeOf(frame.TimeUs), Pose = PoseOf(frame, axes), Shot = frame.Shot, Cut = frame.Cut,
      State = ValueAt<FrameState>(frame.State - Proto.FrameState.Live),
      Control = ValueAt<OutputControl>((int)frame.Control),
      TargetLost = frame.TargetLost, OutOfFrame = frame.OutOfFrame, Subject = frame.Subject,
      SubjectName = frame.SubjectName, Camera = frame.Camera,
      Pivot = PointOf(frame.Pivot) ?? default, Origin = OriginOf(frame.Origin).Offset,
      Anchor = AnchorOf(frame.Anchor), Blending = BlendingOf(frame.Blending),
      Replay = ReplayingOf(frame.Replay), EpochLabel = frame.EpochLabel,
      WorthShowing = frame.WorthShowing, Hidden = frame.Hidden,
      GameData = ArraySegment<AiredGameData>.Empty,
    };

    // The reader makes a new array for each message's bytes, so they need no copy.
    public static AiredGameData GameDataOf(Proto.AiredGameData aired) => new() {
      Epoch = aired.Epoch, Time = TimeOf(aired.TimeUs), Data = aired.Data, Key = aired.Key,
      Restart = aired.Restart,
    };

    public static Reply? ReplyIn(Received received) => received.Body switch {
      Proto.Done done => new Reply {
        Kind = ReplyKind.Done, Request = done.Sequence, Tick = done.Tick, Message = "", Key = "",
      },
      Proto.Error error => new Reply {
        // Busy, about no request, means slowed down with nothing lost.
        Kind = error is { Code: Proto.Code.Busy, Sequence: 0 } ? ReplyKind.Warning
                                                               : ReplyKind.Error,
        Request = error.Sequence, Code = CodeOf(error.Code), Message = error.Message,
        Key = error.Key,
      },
      Proto.Warning warning =>
          new Reply { Kind = ReplyKind.Warning, Message = warning.Message, Key = "" },
      _ => null,
    };

    public static GameEvent EventOf(Proto.Event happened) => new() {
      Time = TimeOf(happened.TimeUs ?? 0), Kind = happened.Kind, Subject = happened.Subject,
      Object = happened.Object, Importance = happened.Importance,
      Position = PointOf(happened.Position),
    };

    public static EntityInfo EntityInfoOf(Proto.Spawn spawn) => new() {
      Name = spawn.Name, Tags = spawn.Tags.ToArray(), Radius = spawn.Radius,
      Weight = spawn.Weight ?? 1, Box = PointOf(spawn.Box), Height = spawn.Height,
      OriginShare = spawn.OriginShare, EyeHeight = spawn.EyeHeight,
    };

    public static SessionInfo SessionInfoOf(Proto.SessionInfo info) => new() {
      TickRate = (int)info.TickRate, Delay = info.Delay, Cameras = info.Cameras.ToArray(),
      Outputs = info.Outputs.ToArray(), Insets = info.Insets.ToArray(),
    };

    public static Plan PlanOf(Proto.Plan plan) => new() {
      Feed = plan.Feed, Overruled = plan.Overruled, Events = plan.Events.Select(EventOf).ToArray(),
      Shots = plan.Shots.Select(shot => new PlannedShot {
        Start = TimeOf(shot.TimeUs), Camera = shot.Camera, Subject = shot.Subject,
        Reason = shot.Reason,
      }).ToArray(),
    };

    static CameraPose PoseOf(Proto.Frame frame, Axes axes) => new() {
      Position = PointOf(frame.Position) ?? default, Axes = axes,
      Rotation = frame.Rotation is {} q ? new Quat(q.X, q.Y, q.Z, q.W) : default,
      Lens = new Lens {
        Orthographic = frame.OrthoSize.HasValue, OrthoSize = frame.OrthoSize ?? 0,
        Fov = frame.Fov ?? 0, Aspect = frame.Aspect, NearClip = frame.NearClip,
        FarClip = frame.FarClip, FocusDistance = frame.FocusDistance,
      },
    };

    static Anchor? AnchorOf(Proto.Anchor? anchor) => anchor == null ? null : new Anchor {
      Entity = anchor.Entity, Position = PointOf(anchor.Position) ?? default,
      PositionWeight = anchor.PositionWeight, AimWeight = anchor.AimWeight,
    };

    static Blending? BlendingOf(Proto.Blending? blending) =>
        blending == null ? null : new Blending { From = blending.From, Share = blending.Share };

    static Replaying? ReplayingOf(Proto.Replaying? replay) =>
        replay == null ? null : new Replaying {
          Time = TimeOf(replay.TimeUs), From = TimeOf(replay.FromUs), To = TimeOf(replay.ToUs),
          Speed = replay.Speed,
        };

    // The public enums are in the schema's order. A value that they lack reads as the first.
    static T ValueAt<T>(int index) where T : Enum =>
        Values<T>.All[index >= 0 && index < Values<T>.All.Length ? index : 0];
  }
}
