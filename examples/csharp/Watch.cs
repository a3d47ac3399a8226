// Prints the program camera of the example publisher. Usage: Watch [HOST:PORT]
using System;
using System.Threading;
using Camdirector;

string server = args.Length > 0 ? args[0] : "127.0.0.1:7711";

using var spectator = new Spectator(new Options { Server = server, Session = "example" });
spectator.Subscribe("program");
while (NextFrame(spectator)) {  // your render loop
  spectator.Poll();
  if (spectator.SampleNow("program") is {} shot) Draw(shot);
}
Console.Error.WriteLine(spectator.Status.Reason);
return spectator.Status.State == LinkState.Ended ? 0 : 1;

static bool NextFrame(Spectator spectator) {
  Thread.Sleep(100);
  LinkStatus status = spectator.Status;
  if (spectator.Info == null) Console.Error.WriteLine($"waiting: {status.State} {status.Reason}");
  return status.State is not (LinkState.Ended or LinkState.Failed);
}

static void Draw(Frame shot) =>
    Console.Error.WriteLine($"filming {shot.SubjectName} from {shot.Pose.Position}");
