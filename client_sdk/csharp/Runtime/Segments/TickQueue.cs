#nullable enable
using System.Collections.Generic;

namespace Camdirector {
  // The messages of one feed's segments that wait to be played, a tick at a time.
  sealed class TickQueue {
    readonly Queue<List<IReadable>> _ticks = new();  // each ends with its frame
    List<IReadable> _unfinished = new();
    ulong _fromTick;
    bool _isAfterBreak, _cuts, _wantsKey;
    uint _tickRate;

    public bool IsEmpty => _ticks.Count == 0;

    // It holds no more than a second, so the next segment should be fetched.
    public bool IsLow => _ticks.Count <= _tickRate;

    // Null if it is empty.
    public ulong? NextTick => IsEmpty ? null : ((Proto.Frame)_ticks.Peek()[^1]).Tick;

    // Of the last frame that was added.
    public ulong? LastTick { get; private set; }

    // What is added next does not follow on. Its game data starts at a key, and its first frame is
    // a cut if `cuts` or unless it is of the very next tick. Frames before `fromTick` are left out.
    public void Break(ulong? fromTick, bool cuts) =>
        (_fromTick, _cuts, _isAfterBreak, _wantsKey) = (fromTick ?? 0, cuts, true, true);

    public void Add(Proto.Pack pack) {
      foreach (Proto.ServerMessage message in pack.Messages) {
        if (message.Body is {} body && IsOfAFeed(body)) Add(body);
      }
    }

    // Leaves out the frames and events of ticks that have been played, and keeps what the rest
    // need.
    public void SkipThrough(ulong tick) {
      while (NextTick <= tick) {
        List<IReadable> skipped = TakeTick();
        skipped.RemoveAll(IsOfItsTickAlone);
        (IsEmpty ? _unfinished : _ticks.Peek()).InsertRange(0, skipped);
      }
    }

    public List<IReadable> TakeTick() => _ticks.Dequeue();

    // What came after the last frame.
    public List<IReadable> TakeRest() {
      List<IReadable> rest = _unfinished;
      _unfinished = new();
      return rest;
    }

    // Whether later ticks can do without it.
    static bool IsOfItsTickAlone(IReadable message) =>
        message is Proto.Frame or Proto.EntityFrame or Proto.AiredEvent;

    // A file is not to steer the link, as with a `close`.
    static bool IsOfAFeed(IReadable message) =>
        IsOfItsTickAlone(message) || message is Proto.EntityChanges or Proto.AiredGameData or
            Proto.LevelPart or Proto.SessionInfo or Proto.Warning;

    void Add(IReadable message) {
      if (message is Proto.SessionInfo info) _tickRate = info.TickRate;
      if (message is Proto.AiredGameData data && _wantsKey) {
        if (!data.Key) return;
        (data.Restart, _wantsKey) = (true, false);
      }
      _unfinished.Add(message);
      if (message is not Proto.Frame frame) return;

      if (_isAfterBreak && frame.Tick < _fromTick) {
        _unfinished.RemoveAll(IsOfItsTickAlone);
        return;
      }
      frame.Cut |= _isAfterBreak && (_cuts || (LastTick is {} last && frame.Tick != last + 1));
      (_isAfterBreak, LastTick) = (false, frame.Tick);
      _ticks.Enqueue(TakeRest());
    }
  }
}
