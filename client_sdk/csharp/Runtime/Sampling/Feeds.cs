#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Camdirector {
  // All that a watcher knows of its session.
  sealed class Feeds {
    public sealed class Feed {
      public readonly PoseTrack Poses = new();
      public readonly EntityTrack Entities = new();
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
      JToken body = received.Body;
      switch (received.Kind) {
        case "frame": TakeFrame(received, updates); break;
        case "entity_frame" when Find(received.EntityFrame.Feed) is {} feed:
          feed.Entities.DropLastUnlessAt(feed.Poses.NewestTick);
          feed.Entities.Add(received.EntityFrame, _clock.Cadence.Lag);
          break;
        case "entity_changes": Find(body.Text("feed"))?.Entities.AddChanges(body); break;
        case "event" when body["event"] is {} aired:
          updates.Events.Add(Decode.EventIn(aired));
          break;
        case "plan": updates.Plans.Add(Decode.PlanIn(body)); break;
        case "level_part": updates.LevelChanged |= _levelParts.Add(body); break;
        case "session_info":
          (Info, _axes) = (Decode.SessionInfoIn(body), Decode.AxesIn(body));
          _ticksPerSecond = Info.TickRate * body.Number("speed");
          ForgetRemovedFeeds(Info);
          break;
        case "welcome":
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
      if (Find(name)?.Poses is not { IsEmpty: false } poses) return null;
      Frame sample = renderTime is {} time && !poses.StandsStillAt(time)
          ? poses.AtTime(time)
          : poses.AtTick(TickToDraw(poses, renderTime), Info?.TickRate ?? 1);
      if (sample.Anchor is {} anchor && locate?.Invoke(anchor.Entity) is {} position) {
        View.Reanchor(ref sample, position);
      }
      return sample;
    }

    // A clock that runs far behind must not take a paused game back to before `time`.
    double TickToDraw(PoseTrack poses, GameTime? time) {
      double tick = _clock.Read(TickClock.Now);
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
      var paces = _byName.Values.Select(feed => feed.Pace).OfType<Pace>().ToList();
      // With no feed left, the next is likely to be like the last.
      if (paces.Count > 0) _clock.Expect(Cadence.Of(paces, Info?.TickRate ?? 1, _ticksPerSecond));
    }

    void TakeFrame(Received received, Updates updates) {
      if (Find(received.Frame.Frame.Feed) is not {} feed) return;
      Frame frame = feed.Poses.Add(received.Frame, _axes, _clock.Cadence.Lag);
      updates.Frames.Add(frame);
      feed.Camera = frame.Camera;
      _clock.Observe(frame.Tick, _ticksPerSecond, received.Arrival);
    }
  }
}
