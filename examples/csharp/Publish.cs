// Streams a car that drives in a circle. Usage: Publish [HOST:PORT [SECONDS]]
using System;
using System.Diagnostics;
using System.Globalization;
using System.Threading;
using Camdirector;

string server = args.Length > 0 ? args[0] : "127.0.0.1:7711";
double length = args.Length > 1 ? double.Parse(args[1], CultureInfo.InvariantCulture) : 30;
var clock = Stopwatch.StartNew();

// Stands for one frame of your game.
bool Play(out double seconds, out Vec3 position) {
  Thread.Sleep(50);
  seconds = clock.Elapsed.TotalSeconds;
  position = new Vec3(20 * Math.Sin(seconds / 2), 0, 20 * Math.Cos(seconds / 2));
  return seconds <= length;
}

using var game = new Publisher(new Options { Server = server, Session = "example" },
    new PublisherOptions { Name = "my-game", Config = "cameras = [{ name = 'a', chase = {} }]" });
game.Spawn(1, new EntityInfo { Name = "red", Tags = new[] { "car", "red" } });
while (Play(out double seconds, out Vec3 position)) {  // your game loop
  game.Snapshot(GameTime.FromSeconds(seconds), new[] { new EntityTransform(1, position) });
  foreach (Reply reply in game.Poll()) {
    if (reply.Kind != ReplyKind.Done) Console.Error.WriteLine(reply.Message);
  }
}
game.End();
if (game.Flush(TimeSpan.FromSeconds(5))) return 0;
Console.Error.WriteLine(game.Status.Reason);
return 1;
