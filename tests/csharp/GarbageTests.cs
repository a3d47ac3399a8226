using System;
using System.Linq;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  static class GarbageTests {
    // On this thread, in the second of two runs: the first loads types and grows buffers.
    static long BytesAllocatedBy(Action action) {
      action();
      long before = GC.GetAllocatedBytesForCurrentThread();
      action();
      return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static EntityTransform[] Crowd(Publisher game) => Enumerable.Range(1, 100).Select(id => {
      game.Spawn((ulong)id, new EntityInfo { Name = "runner" });
      return new EntityTransform((ulong)id, new(id / 7.0, 0, -id / 3.0), new Quat(0, 0.6, 0, 0.8));
    }).ToArray();

    static void Advance(EntityTransform[] crowd) {
      for (int i = 0; i < crowd.Length; ++i) crowd[i].Position += new Vec3(0.0123, 0, 0);
    }

    public static void TheCounterSeesOneSmallObject() =>
        That(BytesAllocatedBy(() => GC.KeepAlive(new object())) is > 0 and < 100);

    public static void SamplingAllocatesNothing(string server) {
      using Publisher game = Live.Game(server, "targets.ids = [1]\norbit = {}");
      using var desk = new Operator(Live.At(server));
      desk.Subscribe("main", Extras.Entities);
      desk.Flushed();
      EntityTransform[] crowd = Crowd(game);
      for (int step = 0; step <= 60; ++step, Advance(crowd)) {
        crowd[0].Teleported = step == 30;
        game.Snapshot(Live.Step(step), crowd);
      }
      desk.Reach(60);
      desk.Steer("main", new Steering { TurnYaw = 5, TurnPitch = 5 });

      int located = 0, entities = 0, cuts = 0, methods = 0;
      Locator locate = _ => new Vec3(++located, 0, 0);
      Equal(BytesAllocatedBy(() => {
        for (double step = -5; step < 75; step += 0.37) {
          Frame shot = desk.Sample("main", Live.Step(step), locate)!.Value;
          methods |= 1 << (int)shot.Method;
          cuts += shot.Cut ? 1 : 0;
          entities = desk.Entities(shot).Count;
          Movement.MoveRelativeTo(View.FitToAspect(shot.Pose, 1), 1, 0);
        }
        That(desk.SampleNow("main", locate).HasValue && !desk.SampleNow("none").HasValue);
      }), 0);
      That(located > 400 && entities == 100 && cuts > 0 && methods == 7, "a path was not taken");
    }

    // Data is handed over only once, so the run that is measured has a feed of its own. Its first
    // sample is the first to hand any over, and its last hands over the most.
    public static void SamplingGameDataAllocatesNothing(string server) {
      using Publisher game = Live.Game(server);
      using var desk = new Operator(Live.At(server));
      string[] feeds = { "main", "program" };
      foreach (string feed in feeds) desk.Subscribe(feed, Extras.GameData);
      desk.Flushed();
      game.StartEpoch("dunes");
      game.DriveWithData(0, 121);
      desk.ReachOnAll(120, feeds);
      desk.Replay(new() { Back = 1, Speed = 0.25 });
      desk.Flushed();
      game.DriveWithData(121, 181);
      desk.ReachOnAll(180, feeds);

      int run = 0, bytes = 0, ahead = 0, restarts = 0;
      Frame shot = default;
      void Apply(Frame? sample) {
        shot = sample!.Value;
        foreach (AiredGameData data in shot.GameData) {
          bytes += data.Data.Length;
          restarts += data.Restart ? 1 : 0;
        }
        ahead += shot.NextGameData?.Time > shot.ShownTime ? 1 : 0;
      }
      Equal(BytesAllocatedBy(() => {
        string feed = feeds[run++];
        (bytes, ahead, restarts) = (0, 0, 0);
        for (double step = 0; step < 40; step += 0.5) Apply(desk.Sample(feed, Live.Step(step)));
        Apply(desk.SampleNow(feed));
      }), 0);
      Equal((ahead >= 80, bytes > 121, restarts), (true, true, 2));
      Equal((shot.EpochLabel, shot.Replay?.Speed), ("dunes", 0.25));
    }

    public static void AnUnchangedEpochLabelAllocatesNothing() {
      byte[] bytes = Transcode.ToBinary("{'frame':{'feed':'a','epoch_label':'dunes'}}");
      var reader = new WireReader();
      var message = new Received();
      Frame frame = default;
      Equal(BytesAllocatedBy(() => {
        for (int i = 0; i < 100; ++i) {
          message.Read(reader, bytes, bytes.Length);
          frame = Decode.FrameOf((Proto.Frame)message.Body!, Axes.Unity);
        }
      }), 0);
      Equal(frame.EpochLabel, "dunes");
    }

    public static void SendingGameDataAllocatesNothing(string server) {
      using Publisher game = Live.Game(server);
      var bytes = new byte[2000];
      int step = 0;
      Equal(BytesAllocatedBy(() => {
        for (int i = 0; i < 50; ++i, ++step) {
          game.SendGameData(Live.Step(step), bytes.AsSpan(0, 1100 + 10 * i), key: i == 0);
          game.Snapshot(Live.Step(step), Array.Empty<EntityTransform>());
          That(game.Flush(Patience) && game.Poll().Count == 0);
        }
      }), 0);
    }

    public static void ReadingAndKeepingFramesAllocatesNothing() {
      var feeds = new Feeds();
      var updates = new Updates();
      var reader = new WireReader();
      var message = new Received();
      void Take(byte[] bytes) {
        message.Read(reader, bytes, bytes.Length);
        updates.Clear();
        feeds.Take(message, updates);
      }
      byte[][] stream = Transcode.ToBinary(Enumerable.Range(0, 1100).SelectMany(tick => new[] {
        $"{{'entity_frame':{{'feed':'a','tick':'{tick}','ids':['1'],'stretches':[0]," +
            $"'positions':[{tick}.123456789012345,0,-1e-07],'rotations':[0,0.6,0,0.8]}}}}",
        $"{{'frame':{{'feed':'a','tick':'{tick}','position':{{'x':{tick}.25}}," +
            "'state':'FRAME_STATE_LIVE','subject_name':'ann','anchor':{'entity':'1'}}}",
      }));
      Feeds.Feed feed = feeds.Add("a");
      Take(Transcode.ToBinary("{'entity_changes':{'feed':'a','described':[{'id':'1'}]}}"));

      Equal(BytesAllocatedBy(() => {
        foreach (byte[] bytes in stream) Take(bytes);
      }), 0);
      var entities = new System.Collections.Generic.List<Entity>();
      feed.Entities.At(feed.Poses.AtTick(1098.5, 60), entities);
      Near(entities[0].Position.X, 1098.623456789);
    }

    public static void PublishingAndSteeringAllocateNothing(string server) {
      using Publisher game = Live.Game(server, "fly = {}");
      using Operator desk = new Operator(Live.At(server)).Flushed();
      EntityTransform[] crowd = Crowd(game);
      int step = 0;
      Equal(BytesAllocatedBy(() => {
        for (int i = 0; i < 50; ++i, Advance(crowd)) {
          game.Snapshot(Live.Step(step++), crowd);
          desk.Steer("main", new Steering { MoveX = 0.3, TurnYaw = 1.5 });
          That(game.Flush(Patience) && desk.Flush(Patience) && game.Poll().Count == 0);
        }
      }), 0);
    }

    // With the sockets' own garbage, on every thread. Mono has no such count.
    public static void AWholeTickOfAHundredEntitiesAllocatesLittleOnDotnet(string server) {
      static long Total() =>
          (long)typeof(GC).GetMethod("GetTotalAllocatedBytes")!.Invoke(null, new object[] { true });
      using Publisher game = Live.Game(server);
      using var fan = new Spectator(Live.At(server));
      fan.Subscribe("main", Extras.Entities);
      fan.Flushed();
      Func<bool> gotAFrame = () => fan.Poll().Frames.Count > 0;
      long before = 0;
      game.Drive(0, 1100);  // to fill the buffers
      fan.Reach(1099);
      EntityTransform[] crowd = Crowd(game);
      for (int step = 1100; step < 1450; ++step, Advance(crowd)) {
        if (step == 1350) before = Total();
        game.Snapshot(Live.Step(step), crowd);
        That(System.Threading.SpinWait.SpinUntil(gotAFrame, Patience));
      }
      long bytes = (Total() - before) / 100;
      Console.Error.WriteLine($"{bytes} bytes a tick");
      That(bytes < 2000, $"{bytes} bytes a tick");
    }
  }
}
