using System;
using System.Collections.Generic;
using System.Linq;
using static Camdirector.Tests.Check;
using static Camdirector.Tests.Live;

namespace Camdirector.Tests {
  // What the conformance suite leaves out of game data and epoch labels.
  static class GameDataTests {
    // With what the queue counts for each item, 16 of these are exactly its bound.
    static readonly byte[] Large = new byte[(4 << 20) - 64];

    static AiredGameData Aired(int step, bool key = false, bool restart = false) =>
        new() { Epoch = 1, Time = Step(step), Data = Large, Key = key, Restart = restart };

    // Each as its step, with k for a key and r for a restart.
    static string Summary(IEnumerable<AiredGameData> all) => string.Join(" ", all.Select(data =>
        $"{Math.Round(data.Time.Seconds * 60)}{(data.Key ? "k" : "")}{(data.Restart ? "r" : "")}"));

    static Frame SampleOf(GameDataQueue queue, ulong run, int step) {
      var sample = new Frame { Epoch = 1, Time = Step(step) };
      queue.HandOver(run, ref sample);
      return sample;
    }

    // What the backlog writes next, as the server reads it.
    static string Sent(Backlog backlog, string kind) {
      var messages = new List<byte[]>();
      byte[] buffer = Array.Empty<byte>();
      for (int size; (size = backlog.TakeUnsent(ref buffer)) > 0;) {
        messages.Add(buffer.AsSpan(0, size).ToArray());
      }
      return string.Join(" ", Transcode.ToJson(messages).Select(message => message[kind])
          .Where(body => body != null).Select(body =>
              $"{body!["time_us"]}{body["label"]}{(body["restart"] != null ? "r" : "")}"));
    }

    public static void TheQueueKeepsAllThatIsWithinItsBound() {
      var queue = new GameDataQueue();
      for (int step = 0; step < 48; ++step) {
        queue.Add(Aired(step, key: step == 0));
        if (step % 16 == 15) Equal(SampleOf(queue, 0, step).GameData.Count, 16);
      }
    }

    public static void PastItsBoundTheQueueDropsUpToAKeyAndMarksItARestart() {
      var queue = new GameDataQueue();
      for (int step = 0; step <= 16; ++step) queue.Add(Aired(step, key: step % 7 == 0));
      Equal(Summary(SampleOf(queue, 0, 16).GameData), "7kr 8 9 10 11 12 13 14k 15 16");
    }

    public static void AQueueThatHasDroppedItsOnlyKeyWaitsForTheNext() {
      var queue = new GameDataQueue();
      for (int step = 0; step < 20; ++step) queue.Add(Aired(step, key: step == 0));
      That(SampleOf(queue, 0, 20) is { GameData: { Count: 0 }, NextGameData: null });
      for (int step = 20; step < 23; ++step) queue.Add(Aired(step, key: step != 21));
      Equal(Summary(SampleOf(queue, 0, 22).GameData), "20kr 21 22k");
    }

    public static void ASampleGetsAllOfEarlierRunsAndNothingOfLaterOnes() {
      var queue = new GameDataQueue();
      foreach (int step in new[] { 50, 51, 10, 11, 60 }) {
        queue.Add(Aired(step, key: step % 10 == 0, restart: step % 10 == 0));
      }
      Frame sample = SampleOf(queue, 2, 10);
      Equal((Summary(sample.GameData), sample.NextGameData?.Time), ("50kr 51 10kr", Step(11)));
      sample = SampleOf(queue, 2, 99);
      Equal((Summary(sample.GameData), sample.NextGameData.HasValue), ("11", false));
    }

    public static void PlayRunsBehindByTheLongestGapOfUpToHalfASecond() {
      var queue = new GameDataQueue();
      queue.Add(Aired(20, key: true, restart: true));
      foreach (int step in new[] { 23, 29, 60, 61 }) queue.Add(Aired(step));
      Near(queue.Interval, 0.1, 1e-5);
      Equal(Cadence.Of(new() { new() { DataInterval = queue.Interval } }, 60, 60).Stride, 7);
    }

    public static void ASlowReplayIsHeldBackButNotToBeforeItsStart() {
      var track = new PoseTrack();
      for (ulong tick = 1; tick <= 100; ++tick) {
        Proto.Replaying? replay = tick >= 50 ? new() { Speed = 0.25 } : null;
        track.Add(new() { Tick = tick, Replay = replay }, Axes.Unity, dataRun: tick / 50);
      }
      foreach ((double tick, double drawn) in new[] { (0, 0), (40, 40), (55, 50), (90.5, 72.5) }) {
        Near(track.HeldBackInReplay(tick, 6), drawn);
      }
    }

    public static void AnOverfullBacklogDropsGameDataUntilAKeyAndMarksItARestart() {
      var backlog = new Backlog(Proto.Role.Publisher, (_, _) => {}, mostBytes: 1000);
      var reused = new Proto.GameData { Data = new byte[600] };
      ulong Add(long time, bool key) {
        (reused.TimeUs, reused.Key) = (time, key);
        return backlog.Add(reused);
      }
      Add(1, key: true);
      Add(2, key: false);
      Add(3, key: false);
      ulong last = Add(4, key: true);
      Equal((Sent(backlog, "game_data"), last, backlog.HasOverflowed), ("1 2", 2UL, false));
      backlog.OnAck(last);
      Add(5, key: false);
      Add(6, key: true);
      Add(7, key: true);
      Equal(Sent(backlog, "game_data"), "6r 7");
    }

    public static void AServerThatHasForgottenIsToldTheLastLabel() {
      var backlog = new Backlog(Proto.Role.Publisher, (_, _) => {});
      backlog.OnWelcome(resumed: false, 0);
      foreach (string? label in new[] { "dunes", "docks", null }) {
        backlog.Add(new Proto.StartEpoch { Label = label });
      }
      backlog.OnWelcome(resumed: false, 0);
      Equal(Sent(backlog, "start_epoch"), "docks");
    }

    public static void AfterABreakWatchersRestartFromTheNextKey(string server) {
      using Publisher game = Game(server);
      using var fan = new Spectator(At(server));
      fan.Subscribe("main", Extras.GameData);
      fan.Flushed();
      game.DriveWithData(0, 3);
      game.BreakGameData();
      game.DriveWithData(3, 12);
      That(fan.Reach(11).Frames.All(frame => frame is { GameData: { Count: 0 }, EpochLabel: "" }));
      ArraySegment<AiredGameData> due = fan.Sample("main", Step(11))!.Value.GameData;
      Equal(Summary(due), "0kr 1 2 10kr 11");
      Equal(string.Join(" ", due.Select(data => data.Data.Single())), "0 1 2 10 11");
    }

    public static void GameDataForALinkThatHasEndedGetsNoError() {
      using var game = new Publisher(At(""));
      game.Becomes(LinkState.Failed);
      game.SendGameData(Step(0), null, key: true);
      Equal(game.Poll().Count, 0);
    }
  }
}
