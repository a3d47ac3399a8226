using System;
using System.Collections.Generic;
using System.Linq;

namespace Camdirector.Tests {
  static class TickClockTests {
    const double DrawRate = 144;  // Hz
    const double Jitter = 0.008;  // s

    // A server, a network and a client that draws, on a simulated clock. One feed has the stride,
    // and another may have every tick.
    sealed class Show {
      readonly TickClock _clock = new();
      readonly List<(int Feed, int Tick)> _unsent = new();
      readonly Queue<(int Feed, int Tick, double Arrival)> _sent = new();
      readonly int[] _newest;
      readonly Random _random;
      readonly int _rate, _phase;
      int _tick;
      double _now, _arrival, _read;

      public Show(int rate, int feeds, int seed) {
        (_rate, _newest, _random) = (rate, new int[feeds], new Random(seed));
        (_phase, _tick) = (_random.Next(48), 1000 + _random.Next(240));
        _now = _tick / (double)rate;
      }

      // Draws never pass a feed's newest frame, and after `settled` s they advance evenly.
      public void Play(Cadence cadence, double seconds, double settled) {
        int first = _tick;
        for (int draw = 0; draw < seconds * DrawRate; ++draw) {
          _now += 1 / DrawRate;
          for (; _tick <= _now * _rate; ++_tick) Step(cadence, answers: _tick == first);
          while (_sent.TryPeek(out var frame) && frame.Arrival <= _now) {
            if (frame.Tick == first) _clock.Expect(cadence);
            _newest[frame.Feed] = _sent.Dequeue().Tick;
            _clock.Observe((ulong)frame.Tick, _rate, frame.Arrival);
          }
          double read = _clock.Read(_now);
          Check.That(read >= _read && read <= _newest.Min(), "it went back, or starved");
          if (draw >= settled * DrawRate) Check.Near((read - _read) * DrawRate / _rate, 1, 0.0501);
          _read = read;
        }
        double mostLag = 1.05 * (cadence.Stride + cadence.Batch) + 2.5 + Jitter * _rate;
        Check.That(_now * _rate - _read < mostLag, "it is too far behind");
      }

      void Step(Cadence cadence, bool answers) {
        bool cut = _tick % 211 == 0 && !answers;
        for (int feed = 0; feed < _newest.Length; ++feed) {
          int stride = feed == _newest.Length - 1 ? cadence.Stride : 1;
          if (cut && (_tick - 1) % stride != 0) _unsent.Add((feed, _tick - 1));
          if (cut || answers || _tick % stride == 0) _unsent.Add((feed, _tick));
        }
        if (!answers && (_tick + _phase) % cadence.Batch != 0) return;
        _arrival = Math.Max(_arrival, _tick / (double)_rate + Jitter * _random.NextDouble());
        foreach ((int feed, int tick) in _unsent) _sent.Enqueue((feed, tick, _arrival));
        _unsent.Clear();
      }
    }

    public static void PlaysEvenlyBehindEveryFeedAtAnyRateAndBatch() {
      int seed = 0;
      foreach (int rate in new[] { 30, 60, 240 }) {
        foreach (int stride in new[] { 1, 2, 6, 7, rate / 2, rate }) {
          foreach (int batch in new[] { 1, 2, 6, 15, 29, 48 }) {
            if (stride * batch == 1 || batch > rate / 2) continue;
            new Show(rate, 1 + seed % 2, ++seed).Play(new Cadence(stride, batch), 100, 0.05);
          }
        }
      }
    }

    public static void HoldsWhenOptionsChangeAndCountsABatchOnce() {
      for (int seed = 0; seed < 5; ++seed) {
        var show = new Show(60, 1, seed);
        foreach ((int stride, int batch) in new[] { (2, 1), (60, 30), (1, 30), (30, 30), (6, 6) }) {
          show.Play(new Cadence(stride, batch), 170, 2.2);
        }
      }
    }

    public static void ACutThatWaitsLongerThanAnyRegularFrameCausesNoHold() {
      for (int seed = 0; seed < 30; ++seed) new Show(60, 1, seed).Play(new(30, 30), 300, 0.05);
    }

    public static void TheCadenceIsOfTheSlowestFeedAndTheSmallestBatch() {
      var paces = new List<Pace> { new() { MaxRate = 25, Batch = 0.5 }, new() { Batch = 0.125 } };
      Check.Equal(Cadence.Of(paces, 60, 20), new Cadence(3, 3));
      Check.Equal(Cadence.Of(paces, 60, 6000), new Cadence(3, 48));
      Check.Equal(Cadence.Of(paces, 60, 0), new Cadence(3, 1));
    }
  }
}
