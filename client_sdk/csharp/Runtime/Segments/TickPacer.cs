#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Camdirector {
  // Hands the feeds' queued messages to the link at the pace of the ticks, with all feeds in step.
  sealed class TickPacer {
    // A pacer that has been kept waiting for longer than this does not hurry to make it up.
    const double MostMadeUp = 0.25;  // s

    readonly Link _link;
    readonly Transport _transport;
    readonly List<SegmentFeed> _feeds;  // the player's
    double _due;         // s on TickClock.Now, of the next tick
    double _tickLength;  // s of real time; 0 for an unpaced session
    bool _isBuffering = true;
    Task? _awaitedRoom;

    public TickPacer(Link link, Transport transport, List<SegmentFeed> feeds) =>
        (_link, _transport, _feeds) = (link, transport, feeds);

    // The last tick that was played; null before the first, and after Restart.
    public ulong? Played { get; private set; }

    public void Restart() => (Played, _isBuffering) = (null, true);

    // Plays all that is due. Returns the milliseconds until more is, or Timeout.Infinite if it
    // waits for something that wakes the transport. Paused, it still plays a first tick to show.
    public int Play(bool isPaused) {
      while (!(isPaused && Played != null) && HasRoom()) {
        if (NextTick() is not {} tick) {
          EndIfPlayedOut();
          break;
        }
        double now = TickClock.Now;
        if (now < _due) return (int)Math.Ceiling(1000 * (_due - now));
        if (now - _due > MostMadeUp) _due = now;
        foreach (SegmentFeed feed in _feeds) {
          if (feed.Ticks.NextTick != tick) continue;
          feed.CatchesUp = false;
          Deliver(feed.Ticks.TakeTick());
        }
        Played = tick;
        _due += _tickLength;
      }
      return Timeout.Infinite;
    }

    bool HasRoom() {
      Task room = _link.Room();
      if (room.IsCompleted) return true;
      if (room != _awaitedRoom) _transport.WakeAfter(_awaitedRoom = room);
      return false;
    }

    // Null while a feed has run dry. Play then waits until each has over a second in hand.
    ulong? NextTick() {
      ulong? next = null;
      bool isDry = false, isLow = false;
      foreach (SegmentFeed feed in _feeds) {
        if (feed.CatchesUp && Played is {} played) feed.Ticks.SkipThrough(played);
        if (feed.Ticks.NextTick is {} tick) next = Math.Min(next ?? tick, tick);
        if (feed.Reader.HasEnded || feed.Reader.Refusal != null || feed.CatchesUp) continue;
        isDry |= feed.Ticks.IsEmpty;
        isLow |= feed.Ticks.IsLow;
      }
      _isBuffering = isDry || (_isBuffering && isLow);
      return _isBuffering ? null : next;
    }

    void EndIfPlayedOut() {
      if (_feeds.Count == 0) return;
      if (!_feeds.TrueForAll(feed => feed.Reader.HasEnded && feed.Ticks.IsEmpty)) return;
      foreach (SegmentFeed feed in _feeds) Deliver(feed.Ticks.TakeRest());
      _link.OnMessage(Received.Of(
          new Proto.Close { Code = Proto.Code.SessionEnded, Message = "the session has ended" }));
    }

    void Deliver(List<IReadable> messages) {
      foreach (IReadable message in messages) {
        if (message is Proto.SessionInfo info) {
          double rate = info.TickRate * info.Speed;
          _tickLength = rate > 1e-3 ? 1 / rate : 0;
        }
        _link.OnMessage(Received.Of(message));
      }
    }
  }
}
