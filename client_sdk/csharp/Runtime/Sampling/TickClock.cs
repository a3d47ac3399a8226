#nullable enable
using System;
using System.Diagnostics;

namespace Camdirector {
  // Follows the server's ticks from their arrival times, a little behind, and never backwards.
  sealed class TickClock {
    const double TicksOfMargin = 1.5;
    const double SparseMargin = 2;  // ticks more, since few arrivals tell little of the jitter
    const double Jump = 0.25;       // s of error that is corrected at once
    const double Slew = 0.05;       // the most that a correction changes the speed of play
    const double Relax = 0.005;     // how fast a late arrival is forgotten, in s a second

    double _rate;
    ulong _newest;
    double _arrival;      // s: of the newest
    double? _offset;      // s: when tick 0 would have been drawn
    ulong _roundStart;    // a round is the ticks in which frames take every place in a batch
    double _roundOffset;  // s: what the round's latest arrival asks for
    double _wantedOffset, _lastRead, _readAt;

    // Seconds on a steady clock.
    public static double Now => Stopwatch.GetTimestamp() / (double)Stopwatch.Frequency;

    public Cadence Cadence { get; private set; } = new(1, 1);

    // The longest that a frame waits for its write, in s.
    double Spread => (Cadence.Batch - 1) / _rate;

    // `rate` is in ticks a real second, or 0 if the session is unpaced.
    public void Observe(ulong tick, double rate, double arrival) {
      // A thinned feed sends the tick before a cut one tick late, so after other feeds' next.
      bool known = tick == _newest || (Cadence.Stride > 1 && tick + 1 == _newest);
      if (_offset.HasValue && known) return;
      if (tick < _newest || rate != _rate) (_offset, _lastRead) = (null, 0);
      (_newest, _rate, _arrival) = (tick, rate, arrival);
      if (rate == 0) return;

      // Play runs behind the latest of the recent arrivals, so that jitter does not starve it. The
      // wait for a write is part of that lateness, and Allow may have counted it a second time.
      double seen = Seen();
      // A cut falls between the regular frames, and may wait a batch longer than any of them does.
      double excused = tick % (ulong)Cadence.Stride != 0 ? Cadence.Batch / rate : 0;
      if (_offset is not {} offset || seen - offset > Jump + excused ||
          offset - seen > Jump + 2 * Spread) {
        Allow(atOnce: true);
        return;
      }
      _wantedOffset = Math.Max(_wantedOffset, seen);
      _roundOffset = Cadence.IsSparse ? Math.Max(_roundOffset, seen) : seen;
      ulong round = (ulong)(Cadence.Stride * Cadence.Batch);
      if (tick >= _roundStart + round) {
        _wantedOffset = Math.Max(_roundOffset, _wantedOffset - Relax * round / rate);
        (_roundStart, _roundOffset) = (tick, double.NegativeInfinity);
      }
      if (Cadence.IsSparse) return;
      _offset = offset + Math.Clamp(_wantedOffset - offset, -Slew / rate, Slew / rate);
    }

    // The tick to draw, with its fraction.
    public double Read(double now) {
      if (_offset is not {} offset) return _newest;
      if (Cadence.IsSparse) {
        // Corrections made as frames arrive would come in lumps.
        double most = Slew * Math.Max(0, now - _readAt);
        _offset = offset += Math.Clamp(_wantedOffset - offset, -most, most);
      }
      _readAt = Math.Max(_readAt, now);
      // A long silence must not carry the clock far past the frames that will follow it.
      double furthest = _newest + Jump * _rate;
      return _lastRead = Math.Max(_lastRead, Math.Min((now - offset) * _rate, furthest));
    }

    // How frames come from now on. If they will take longer, the clock waits for them at once.
    public void Expect(Cadence cadence) {
      if (cadence.Stride == Cadence.Stride && cadence.Batch == Cadence.Batch) return;
      Cadence = cadence;
      if (_offset.HasValue) Allow(atOnce: false);
    }

    // Another connection's writes fall on other ticks.
    public void Reconnect() {
      if (_offset.HasValue && Cadence.Batch > 1) Allow(atOnce: false);
    }

    // The offset at which the newest frame came just in time to be drawn towards.
    double Seen() {
      double margin = TicksOfMargin;
      if (Cadence.IsSparse) {
        // The server may stretch its ticks during the wait.
        margin += Cadence.Stride - 1 + SparseMargin + Slew * (Cadence.Stride + Cadence.Batch);
      }
      return _arrival - (_newest - margin) / _rate;
    }

    // Starts from the newest frame alone, which may not have waited for its write.
    void Allow(bool atOnce) {
      _wantedOffset = _roundOffset = Seen() + Spread;
      _roundStart = _newest;
      double surplus = (_offset ?? 0) - _wantedOffset;
      if (atOnce || surplus < 0 || surplus > Jump) _offset = _wantedOffset;
    }
  }
}
