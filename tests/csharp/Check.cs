using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace Camdirector.Tests {
  static class Check {
    // Only a failing test waits this long.
    public static readonly TimeSpan Patience = TimeSpan.FromSeconds(30);

    public static void That(bool holds, string otherwise = "it does not hold") {
      if (!holds) throw new InvalidOperationException(otherwise);
    }

    public static void Equal<T>(T actual, T expected) =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} is not {expected}");

    public static void Near(double actual, double expected, double within = 1e-6) =>
        That(Math.Abs(actual - expected) <= within, $"{actual} is not {expected}");

    public static void Near(Vec3 actual, Vec3 expected, double within = 1e-6) =>
        That((actual - expected).Length <= within, $"{actual} is not {expected}");

    public static void Has(string text, string part) =>
        That(text.Contains(part, StringComparison.Ordinal), $"no \"{part}\" in \"{text}\"");

    public static void Eventually(Func<bool> condition, Func<string>? instead = null) {
      for (var clock = Stopwatch.StartNew(); !condition(); Thread.Sleep(2)) {
        if (clock.Elapsed >= Patience) That(false, instead?.Invoke() ?? "it never came true");
      }
    }
  }
}
