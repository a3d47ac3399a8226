#nullable enable
using System;
using System.Diagnostics;

namespace Camdirector {
  // Follows the server's ticks from their arrival times, a little behind, and never backwards.
  sealed class TickClock {
    const double TicksOfMargin = 1.5;
    const double Jump = 0.25;    // s of error that is corrected at once
    const double Slew = 0.05;    // the most that a correction changes the speed of play
    const double Relax = 0.005;  // how fast a late arrival is forgotten, in s a second

    double _rate;
    ulong _newest;
    double? _offset;  // s: when tick 0 would have been drawn
    double _wantedOffset, _lastRead;

    // Seconds on a steady clock.
    public static double Now => Stopwatch.GetTimestamp() / (double)Stopwatch.Frequency;

    // `rate` is in ticks a real second, or 0 if the session is unpaced.
    public void Observe(ulong tick, double rate, double arrival) {
      if (_offset.HasValue && tick == _newest) return;
      if (tick < _newest || rate != _rate) (_offset, _lastRead) = (null, 0);
      (_newest, _rate) = (tick, rate);
      if (rate == 0) return;

      // Play runs behind the latest of the recent arrivals, so that jitter does not starve it.
      double seen = arrival - (tick - TicksOfMargin) / rate;
      if (_offset is not {} offset || Math.Abs(seen - offset) > Jump) {
        _offset = _wantedOffset = seen;
        return;
      }
      _wantedOffset = Math.Max(seen, _wantedOffset - Relax / rate);
      _offset = offset + Math.Clamp(_wantedOffset - offset, -Slew / rate, Slew / rate);
    }

    // The tick to draw, with its fraction.
    public double Read(double now) {
      if (_offset is not {} offset) return _newest;
      // A long silence must not carry the clock far past the frames that will follow it.
      double furthest = _newest + Jump * _rate;
      return _lastRead = Math.Max(_lastRead, Math.Min((now - offset) * _rate, furthest));
    }
  }
}
