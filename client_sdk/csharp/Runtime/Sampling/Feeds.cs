#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Camdirector {
  // All that a watcher knows of its session.
  sealed class Feeds {
    public sealed class Feed {
      public readonly PoseTrack Poses = new();
      public readonly EntityTrack Entities = new();
      public readonly GameDataQueue GameData = new();
      public bool IsPrivate;
      public string Camera = "";  // that it shows
      public Pace? Pace;          // that the server has accepted
      // Still to be answered. Opening a camera asks for no pace, and keeps any that it has.
      public readonly Dictionary<ulong, Pace?> Asked = new();
    }

    readonly Dictionary<string, Feed> _byName = new();
    readonly TickClock _clock = new();
    readonly LevelAssembly _levelParts = new();
    Axes _axes = Axes.Unity;
    double _ticksPerSecond;  // of real time

    public SessionInfo? Info { get; private set; }
    public Level? Level => _levelParts.Level;

    public Feed? Find(string? name) =>
        name != null && _byName.TryGetValue(name, out Feed? feed) ? feed : null;

    public Feed Add(string name) => Find(name) ?? (_byName[name] = new());

    public void Remove(string name) {
      _byName.Remove(name);
      Retime();
    }

    public void Take(Received received, Updates updates) {
      switch (received.Body) {
        case Proto.Frame frame: TakeFrame(frame, received.Arrival, updates); break;
        case Proto.EntityFrame entities when Find(entities.Feed) is {} feed:
          feed.Entities.DropLastUnlessAt(feed.Poses.NewestTick);
          feed.Entities.Add(entities, _clock.Cadence.Lag);
          break;
        case Proto.EntityChanges changes: Find(changes.Feed)?.Entities.AddChanges(changes); break;
        case Proto.AiredGameData data: TakeGameData(data); break;
        case Proto.AiredEvent { Event: {} aired }: updates.Events.Add(Decode.EventOf(aired)); break;
        case Proto.Plan plan: updates.Plans.Add(Decode.PlanOf(plan)); break;
        case Proto.LevelPart part: updates.LevelChanged |= _levelParts.Add(part); break;
        case Proto.SessionInfo info:
          (Info, _axes) = (Decode.SessionInfoOf(info), Decode.AxesOf(info.Axes));
          _ticksPerSecond = Info.TickRate * info.Speed;
          ForgetRemovedFeeds(Info);
          break;
        case Proto.Welcome:
          foreach (Feed feed in _byName.Values) {
            if (feed.IsPrivate) feed.Poses.Restart();
          }
          _clock.Reconnect();
          break;
        default:
          if (Decode.ReplyIn(received) is not {} reply) break;
          updates.Replies.Add(reply);
          if (reply.Kind != ReplyKind.Warning) OnAnswer(reply);
          break;
      }
    }

    // To every feed that shows the camera.
    public void AddTurn(string camera, ulong number, double yaw, double pitch) {
      foreach ((string name, Feed feed) in _byName) {
        if (name == camera || feed.Camera == camera) feed.Poses.AddTurn(number, yaw, pitch);
      }
    }

    public Frame? Sample(string name, GameTime? renderTime, Locator? locate) {
      if (Find(name) is not { Poses: { IsEmpty: false } poses } feed) return null;
      Frame sample = renderTime is {} time && !poses.StandsStillAt(time)
          ? poses.AtTime(time)
          : poses.AtTick(TickToDraw(feed, renderTime), Info?.TickRate ?? 1);
      if (sample.Anchor is {} anchor && locate?.Invoke(anchor.Entity) is {} position) {
        View.Reanchor(ref sample, position);
      }
      feed.GameData.HandOver(poses.SampledDataRun, ref sample);
      return sample;
    }

    // A clock that runs far behind must not take a paused game back to before `time`.
    double TickToDraw(Feed feed, GameTime? time) {
      PoseTrack poses = feed.Poses;
      double tick = poses.HeldBackInReplay(_clock.Read(TickClock.Now),
                                           feed.GameData.Interval * (Info?.TickRate ?? 1));
      return time.HasValue && _clock.Cadence.IsSparse ? Math.Max(tick, poses.StillSince) : tick;
    }

    void OnAnswer(Reply reply) {
      foreach (Feed feed in _byName.Values) {
        // An error with no code means a lost answer, and the link restores the subscription.
        if (feed.Asked.Remove(reply.Request, out Pace? pace) && reply.Code == Code.None) {
          feed.Pace = pace ?? feed.Pace ?? default(Pace);
          Retime();
        }
      }
    }

    // The server ends the subscription to a camera that leaves the config.
    void ForgetRemovedFeeds(SessionInfo told) {
      foreach ((string name, Feed feed) in _byName) {
        bool listed = told.Cameras.Contains(name) || told.Outputs.Contains(name);
        if (!listed && !feed.IsPrivate) feed.Pace = null;
      }
      Retime();
    }

    void Retime() {
      var paces = new List<Pace>();
      foreach (Feed feed in _byName.Values) {
        if (feed.Pace is not {} pace) continue;
        pace.DataInterval = feed.GameData.Interval;
        paces.Add(pace);
      }
      // With no feed left, the next is likely to be like the last.
      if (paces.Count > 0) _clock.Expect(Cadence.Of(paces, Info?.TickRate ?? 1, _ticksPerSecond));
    }

    void TakeGameData(Proto.AiredGameData message) {
      if (Find(message.Feed)?.GameData is not {} queue) return;
      double interval = queue.Interval;
      queue.Add(Decode.GameDataOf(message));
      if (queue.Interval != interval) Retime();
    }

    void TakeFrame(Proto.Frame message, double arrival, Updates updates) {
      if (Find(message.Feed) is not {} feed) return;
      Frame frame = feed.Poses.Add(message, _axes, _clock.Cadence.Lag, feed.GameData.NewestRun);
      updates.Frames.Add(frame);
      feed.Camera = frame.Camera;
      _clock.Observe(frame.Tick, _ticksPerSecond, arrival);
    }
  }
}
