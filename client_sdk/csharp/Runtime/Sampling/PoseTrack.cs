#nullable enable
using System;

namespace Camdirector {
  // The recent frames of one feed, and the pose at any instant among them.
  sealed class PoseTrack {
    const int MostFrames = 1024;
    const double MostExtrapolation = 0.1;  // s

    static readonly GameTime EpochSlack = GameTime.FromSeconds(0.25);
    static readonly KeyOf<Kept> ByTime = (in Kept kept) => kept.Frame.Time.Microseconds;
    static readonly KeyOf<Kept> ByTick = (in Kept kept) => kept.Frame.Tick;
    static readonly KeyOf<Kept> ByEpoch = (in Kept kept) => kept.Frame.Epoch;

    // Positions are kept without the origin's offset, so that a shift is no motion.
    struct Kept {
      public Frame Frame;
      public Origin Origin;
      public ulong Shot;  // rises at every cut, also across epochs and servers
      public (double Min, double Max)? PitchRange;  // degrees; set if the rig takes turns
      public ulong DataRun;
    }

    readonly Ring<Kept> _frames = new();
    readonly PendingTurns _turns = new();
    ulong? _sampledShot;
    ulong _shots;
    bool _restarts;

    public bool IsEmpty => _frames.Count == 0;

    public ulong? NewestTick => IsEmpty ? null : Newest.Tick;

    // The first tick that showed the newest frame's game time.
    public ulong StillSince { get; private set; }

    // The `dataRun` of the frame that the last sample was taken from.
    public ulong SampledDataRun { get; private set; }

    ref Frame Newest => ref _frames[_frames.Count - 1].Frame;

    // Returns the frame, with Cut set if it is of another shot than the one before. `lag` is
    // Cadence.Lag, and `dataRun` is GameDataQueue.NewestRun.
    public Frame Add(Proto.Frame message, Axes axes, int lag = 0, ulong dataRun = 0) {
      Frame frame = Decode.FrameOf(message, axes);
      if (!IsEmpty) {
        bool otherSession = frame.Tick <= Newest.Tick || frame.Epoch < Newest.Epoch ||
                            (frame.Epoch == Newest.Epoch && frame.Time < Newest.Time) ||
                            axes != Newest.Pose.Axes;
        frame.Cut |=
            otherSession || _restarts || frame.Shot != Newest.Shot || frame.Epoch != Newest.Epoch;
        if (otherSession) {
          _frames.Clear();
          _turns.Clear();
        }
      }
      _restarts = false;
      if (frame.Cut) ++_shots;
      if (IsEmpty || frame.Time != Newest.Time || frame.Epoch != Newest.Epoch) {
        StillSince = frame.Tick;
      }

      if (_frames.Count == MostFrames) _frames.RemoveFirst();
      _frames.Append() = new Kept {
        Frame = frame, Origin = Decode.OriginOf(message.Origin), Shot = _shots, DataRun = dataRun,
        PitchRange = message.TurnRange is {} range ? (range.MinPitch, range.MaxPitch) : null,
      };
      Shift(ref Newest, frame.Origin * -1);
      _turns.OnFrame(frame.Tick, message.InputNumber, lag);
      return frame;
    }

    // The next frame is a cut whatever its number, as when a private camera starts afresh.
    public void Restart() => _restarts = true;

    public void AddTurn(ulong number, double yaw, double pitch) {
      if (!IsEmpty) _turns.Add(number, yaw, pitch, Newest.Tick);
    }

    // Game time stands still at the newest frame, and `time` has reached it.
    public bool StandsStillAt(GameTime time) =>
        Newest.State != FrameState.Live && time >= Newest.Time;

    public Frame AtTime(GameTime time) {
      (int first, int end) = EpochFor(time);
      Frame sample = Around(first, end, ByTime, time.Microseconds, 1e6);
      if (sample.Method != SampleMethod.Held) sample.Time = time;
      return sample;
    }

    public Frame AtTick(double tick, double tickRate) =>
        Around(0, _frames.Count, ByTick, tick, tickRate);

    // The tick to draw in place of `tick`, so that the next game data has come also in a slow
    // replay. `interval` is in ticks: the gap in that data at full speed, which `tick` already
    // allows for.
    public double HeldBackInReplay(double tick, double interval) {
      int first = _frames.FirstAbove(tick, ByTick, 0, _frames.Count) - 1;
      if (first < 0) return tick;
      ref Kept now = ref _frames[first];
      double speed = now.Frame.Replay?.Speed ?? 1;
      if (speed is 0 or >= 1) return tick;
      double wanted = tick - interval * (1 / speed - 1);
      while (_frames[first].Frame.Tick > wanted && first > 0 &&
             _frames[first - 1].Frame.Replay.HasValue &&
             _frames[first - 1].DataRun == now.DataRun) {
        --first;
      }
      return Math.Max(wanted, _frames[first].Frame.Tick);
    }

    // The newest epoch, unless the time fits only the one before.
    (int, int) EpochFor(GameTime time) {
      int StartOf(uint epoch) => _frames.FirstAbove(epoch - 0.5, ByEpoch, 0, _frames.Count);
      bool Fits(int first, int end) => _frames[first].Frame.Time - time <= EpochSlack &&
                                       time - _frames[end - 1].Frame.Time <= EpochSlack;
      int newest = StartOf(Newest.Epoch);
      if (newest > 0 && !Fits(newest, _frames.Count)) {
        int before = StartOf(_frames[newest - 1].Frame.Epoch);
        if (Fits(before, newest)) return (before, newest);
      }
      return (newest, _frames.Count);
    }

    // Samples frames [first, end) where `key`, which gains `perSecond` a second, is `wanted`.
    Frame Around(int first, int end, KeyOf<Kept> key, double wanted, double perSecond) {
      // In seconds from the sample.
      double Place(int index) => (key(in _frames[index]) - wanted) / perSecond;
      int next = _frames.FirstAbove(wanted, key, first, end);
      int index = Math.Max(first, next - 1);
      ref Kept at = ref _frames[index];

      Frame sample = Turned(at);
      SampledDataRun = at.DataRun;
      sample.Margin = GameTime.FromSeconds(Place(end - 1));
      double late = -Place(index);  // s past the frame before
      sample.Method = late == 0 ? SampleMethod.Interpolated : SampleMethod.Held;
      if (late > 0 && next != end && _frames[next].Shot == at.Shot) {
        Mix(Turned(at), Turned(_frames[next]), late / (Place(next) + late), ref sample);
        sample.Method = SampleMethod.Interpolated;
      } else if (late > 0 && index != first && _frames[index - 1].Shot == at.Shot &&
                 at.Frame.State == FrameState.Live && Place(index - 1) < Place(index)) {
        // Past the newest frame, or past the last of a shot: never towards the next shot.
        double share = 1 + Math.Min(late, MostExtrapolation) / (Place(index) - Place(index - 1));
        Mix(Turned(_frames[index - 1]), Turned(at), share, ref sample);
        if (late <= MostExtrapolation) sample.Method = SampleMethod.Extrapolated;
      }

      bool sameEpoch = next != end && _frames[next].Frame.Epoch == at.Frame.Epoch;
      sample.Origin = Origin.Between(at.Origin, _frames[sameEpoch ? next : index].Origin,
                                     GameTime.Max(sample.Time, at.Frame.Time));
      Shift(ref sample, sample.Origin);
      sample.Cut = (_sampledShot ?? at.Shot) != at.Shot;
      _sampledShot = at.Shot;
      return sample;
    }

    Frame Turned(in Kept kept) {
      Frame frame = kept.Frame;
      if (kept.PitchRange is {} range) _turns.Apply(ref frame, range.Min, range.Max);
      return frame;
    }

    static void Shift(ref Frame frame, Vec3 offset) {
      frame.Pose.Position += offset;
      frame.Pivot += offset;
      if (frame.Anchor is not {} anchor) return;
      anchor.Position += offset;
      frame.Anchor = anchor;
    }

    // Sets the pose and times of `sample` to a mix of two frames.
    static void Mix(in Frame from, in Frame to, double share, ref Frame sample) {
      double Lerp(double a, double b) => a + (b - a) * share;
      sample.Time = GameTime.Lerp(from.Time, to.Time, share);
      sample.ExactTick = Lerp(from.Tick, to.Tick);
      sample.Pose.Position = Vec3.Lerp(from.Pose.Position, to.Pose.Position, share);
      sample.Pose.Rotation = Quat.Slerp(from.Pose.Rotation, to.Pose.Rotation, share);
      sample.Pivot = Vec3.Lerp(from.Pivot, to.Pivot, share);
      if (from.Pose.Lens.Orthographic == to.Pose.Lens.Orthographic && share <= 1) {
        ref Lens lens = ref sample.Pose.Lens;
        lens.Fov = Lerp(from.Pose.Lens.Fov, to.Pose.Lens.Fov);
        lens.OrthoSize = Lerp(from.Pose.Lens.OrthoSize, to.Pose.Lens.OrthoSize);
        lens.FocusDistance = Lerp(from.Pose.Lens.FocusDistance, to.Pose.Lens.FocusDistance);
      }
      if (sample.Anchor is {} anchor && from.Anchor is {} left && to.Anchor is {} right &&
          left.Entity == right.Entity) {
        // As the camera sees it: a straight line in the world would leave a panning camera's aim.
        static Vec3 Seen(in CameraPose pose, Vec3 point) =>
            pose.Rotation.Inverse * (point - pose.Position);
        Vec3 seen = Vec3.Lerp(Seen(from.Pose, left.Position), Seen(to.Pose, right.Position), share);
        anchor.Position = sample.Pose.Position + sample.Pose.Rotation * seen;
        sample.Anchor = anchor;
      }
      if (sample.Replay is {} replay && from.Replay is {} earlier && to.Replay is {} later) {
        replay.Time = GameTime.Min(GameTime.Lerp(earlier.Time, later.Time, share), replay.To);
        sample.Replay = replay;
      }
    }
  }
}
