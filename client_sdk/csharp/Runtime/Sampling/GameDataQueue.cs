#nullable enable
using System;

namespace Camdirector {
  // One feed's game data that has arrived, until a sample hands it over. A run is the data from one
  // restart to the next; a frame belongs to the run that was the newest when it arrived.
  sealed class GameDataQueue {
    const int MostBytes = 64 << 20;
    const int Overhead = 64;             // bytes that each item counts beyond its data
    const double LongestInterval = 0.5;  // s

    struct Item {
      public ulong Run;
      public AiredGameData Aired;
    }

    readonly Ring<Item> _items = new();
    // Lent to the last sample. Add keeps it as long as `_items`, so that HandOver need not grow it.
    AiredGameData[] _due = Array.Empty<AiredGameData>();
    int _dueCount;
    long _bytes;
    GameTime _lastTime;
    bool _wantsKey;  // some were dropped, and no key has come since

    public ulong NewestRun { get; private set; }

    // The longest gap in its times so far, in s, of those short enough to interpolate over.
    public double Interval { get; private set; }

    public void Add(in AiredGameData aired) {
      double gap = (aired.Time - _lastTime).Seconds;
      _lastTime = aired.Time;
      if (aired.Restart) ++NewestRun;
      else if (gap <= LongestInterval) Interval = Math.Max(Interval, gap);

      _items.Append() = new Item { Run = NewestRun, Aired = aired };
      _bytes += aired.Data.Length + Overhead;
      while (_items.Count > 0 && (_bytes > MostBytes || (_wantsKey && !_items[0].Aired.Key))) {
        TakeOldest();
        _wantsKey = true;
      }
      if (_items.Count > 0 && _wantsKey) (_items[0].Aired.Restart, _wantsKey) = (true, false);
      if (_due.Length < _items.Count) (_due, _dueCount) = (new AiredGameData[2 * _items.Count], 0);
    }

    // Moves into a sample all of earlier runs, and of its own `run` all up to the time that it
    // shows.
    public void HandOver(ulong run, ref Frame sample) {
      Array.Clear(_due, 0, _dueCount);
      _dueCount = 0;
      while (_items.Count > 0 && IsDue(_items[0], run, sample)) _due[_dueCount++] = TakeOldest();
      sample.GameData = new ArraySegment<AiredGameData>(_due, 0, _dueCount);
      if (_items.Count > 0 && _items[0].Run == run) sample.NextGameData = _items[0].Aired;
    }

    static bool IsDue(in Item item, ulong run, in Frame sample) =>
        item.Run < run || (item.Run == run && (item.Aired.Epoch != sample.Epoch ||
                                               item.Aired.Time <= sample.ShownTime));

    AiredGameData TakeOldest() {
      AiredGameData oldest = _items[0].Aired;
      _items[0] = default;  // or the ring would keep its bytes alive
      _items.RemoveFirst();
      _bytes -= oldest.Data.Length + Overhead;
      return oldest;
    }
  }
}
