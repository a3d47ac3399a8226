#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  // What one subscription asks for, as in Spectator.Subscribe.
  struct Pace {
    public double MaxRate, Batch;
    public double DataInterval;  // s; as GameDataQueue.Interval
  }

  // How far apart a connection's frames come, in ticks.
  readonly struct Cadence {
    const double MostBatch = 48;

    public readonly int Stride;  // between the frames of its slowest feed, or between its game data
    public readonly int Batch;   // between writes

    public Cadence(int stride, int batch) => (Stride, Batch) = (stride, batch);

    public bool IsSparse => Stride > 1 || Batch > 1;

    // The most ticks that it adds between the newest frame and the one that is drawn.
    public int Lag => IsSparse ? 2 * (Stride + Batch) : 0;

    // By the server's rules. `ticksPerSecond` is of real time.
    public static Cadence Of(List<Pace> paces, double tickRate, double ticksPerSecond) {
      double stride = 1, batch = paces.Count > 0 ? MostBatch : 1;
      foreach (Pace pace in paces) {
        if (pace.MaxRate >= 1) stride = Math.Max(stride, Math.Ceiling(tickRate / pace.MaxRate));
        if (pace.DataInterval > 0) {
          // Data that falls between two ticks comes with the later one.
          double gap = Math.Round(pace.DataInterval * tickRate, MidpointRounding.AwayFromZero);
          stride = Math.Max(stride, gap + 1);
        }
        double ticks = Math.Round(pace.Batch * ticksPerSecond, MidpointRounding.AwayFromZero);
        batch = Math.Min(batch, ticks > 1 ? ticks : 1);
      }
      return new Cadence((int)stride, (int)batch);
    }
  }
}
