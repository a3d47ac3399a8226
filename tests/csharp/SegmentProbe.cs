using System;

namespace Camdirector.Tests {
  // For tests in Python, which choose the address and judge the output.
  static class SegmentProbe {
    // Subscribes, and prints the link's first trouble, or its state once the list has come.
    public static void Subscribe(string address) {
      using var fan = new Spectator(new Options { Segments = address, Session = "s" });
      fan.Subscribe("program");
      Check.Eventually(() => fan.Flush(TimeSpan.Zero) || fan.Status.Reason.Length > 0);
      Console.Error.WriteLine($"link: {fan.Status.State} {fan.Status.Reason}");
    }
  }
}
