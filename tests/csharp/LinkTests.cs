using System;
using System.Linq;
using System.Threading;
using static Camdirector.Tests.Check;
using static Camdirector.Tests.Live;

namespace Camdirector.Tests {
  // What the conformance suite leaves out.
  static class LinkTests {
    public static void TextIdsAndDescriptionsArriveAsTheyWereSent(string server) {
      using Publisher game = Game(server);
      using var fan = new Spectator(At("ws://" + server));
      fan.Subscribe("main", Extras.Entities | Extras.Events);
      fan.Flushed();
      string[] tags = { "2020-01-02T03:04:05Z", "\"},\\\n\u2028😀", "half \ud83d" };
      game.Spawn(ulong.MaxValue, new() {
        Name = tags[0], Tags = tags, Radius = 0.5, Weight = 0, Box = new Vec3(1, 2, 3),
      });
      game.Send(new() {
        Time = Step(-2), Kind = tags[1], Object = ulong.MaxValue, Position = new Vec3(-0.5, 0, 0),
      });
      for (int step = -6; step <= 0; step += 3) {
        game.Snapshot(Step(step), new EntityTransform[] {
          new(ulong.MaxValue, new(step, 0, 1e6 + 0.001)), new(1, new(0, 0, step), Quat.Identity),
        });
      }
      Updates seen = fan.Reach(0);
      GameEvent aired = seen.Events.Single();
      Equal((aired.Kind, aired.Object, aired.Importance, aired.Position?.X),
            (tags[1], ulong.MaxValue, 0.5, -0.5));
      Entity[] both = fan.Entities(seen.Frames[4]).ToArray();
      EntityInfo info = both[1].Info;
      Equal((info.Name, info.Radius, info.Weight, info.Box?.Z), (tags[0], 0.5, 0, 3));
      That(info.Tags.ToHashSet().SetEquals(new[] { tags[0], tags[1], "half \ufffd" }));
      Near(both[0].Position, new(0, 0, -2), 1e-4);
      Near(both[1].Position, new(-2, 0, 1e6 + 0.001), 1e-4);
      Near(both[1].Rotation * new Vec3(0, 0, 1), new(1, 0, 0));
    }

    public static void BadValuesGetAnErrorAndTheLinkGoesOn(string server) {
      using Publisher game = Game(server);
      game.Snapshot(Step(0), new[] { new EntityTransform(1, new(double.NaN, 0, 0)) });
      Equal(game.NextError().Code, Code.Invalid);
      game.Snapshot(Step(0), new[] { new EntityTransform(1, default, default(Quat)) });
      Equal(game.NextError().Code, Code.Invalid);
      ulong shift = game.ShiftOrigin(Step(1), new(double.NegativeInfinity, 0, 0));
      Equal(game.NextError().Request, shift);
      game.SetLevel(new Vec3[3], new[] { 0, 1, -1 });
      Has(game.NextError().Message, "vertex -1, but there are 3");
      game.SetLevel(new Vec3[3], new[] { 0, 1 });
      Has(game.NextError().Message, "3 indices");
      Equal(game.Flushed().Status.State, LinkState.Connected);
    }

    // A game that has no nullable checks may pass them.
    public static void NullTextsCountAsEmpty(string server) {
      using Publisher game = Game(server);
      game.Spawn(2, new() { Name = null!, Tags = null! });
      game.Spawn(3, new() { Tags = new string[] { null! } });
      That(game.Flushed().Poll().Count == 0);
      var fan = new Spectator(At(server));
      fan.Retarget(null!, null!);
      fan.CloseCamera(null!);
      fan.Flushed().Dispose();
      Equal(fan.Poll().Replies.Count, 2);
    }

    public static void AnAddressThatCannotWorkFailsAtOnce() {
      string[] addresses = { "", "127.0.0.1", "tls://127.0.0.1:1", "127.0.0.1:99999" };
      foreach (string address in addresses) {
        using var fan = new Spectator(At(address));
        That(!fan.Flush(Patience));
        Equal(fan.Status.State, LinkState.Failed);
        Has(fan.Status.Reason, "HOST:PORT");
      }
    }

    public static void ATokenCallbackThatThrowsIsAskedAgain(string server) {
      using var mayAnswer = new ManualResetEventSlim();
      Options options = At(server);
      options.Token = () => mayAnswer.IsSet ? "" : throw new TimeoutException("no backend");
      using var fan = new Spectator(options);
      Eventually(() => fan.Status.Reason.Length > 0);
      Has(fan.Status.Reason, "no backend");
      mayAnswer.Set();
      fan.Becomes(LinkState.Connected);
    }

    public static void DisposingAnswersWhatIsOpenAndClosesTheSocket(string server) {
      Publisher game = new(At(server), new() { Config = "reconnect_grace = 0" });
      using var fan = new Spectator(At(server));
      ulong request = fan.Subscribe("program");
      fan.Flushed().Dispose();
      Equal(fan.Poll().Replies.Single().Request, request);
      using Spectator other = new Spectator(At(server)).Flushed();
      game.Snapshot(Step(0), Array.Empty<EntityTransform>());
      game.Flushed().Dispose();
      game.Dispose();
      other.Becomes(LinkState.Ended);
      game.Pause();
      Has(game.NextError().Message, "disposed");
    }

    public static void AWatcherThatStopsPollingStopsReadingAndLosesNoEvent(string server) {
      using Publisher game = Game(server);
      using var fan = new Spectator(At(server));
      using var witness = new Spectator(At(server));
      fan.Subscribe("main", Extras.Events);
      witness.Subscribe("main");
      fan.Flushed();
      witness.Flushed();
      game.Drive(0, 1100);
      game.Send(new() { Time = Step(1100), Kind = "last" });
      game.Drive(1100, 1101);
      witness.Reach(1100);
      // Its ack comes behind more frames than may wait for a Poll.
      fan.Unsubscribe("preview");
      That(!fan.Flush(TimeSpan.FromMilliseconds(300)));
      That(fan.Poll().Frames.Count <= 1024);
      Equal(fan.Reach(1100).Events.Single().Kind, "last");
    }

    public static void ASenderWithItsOwnClockLearnsTheOffset(string server) {
      using var game = new Publisher(At(server));
      game.Snapshot(GameTime.FromSeconds(500), Array.Empty<EntityTransform>());
      game.Flushed();
      using var peer = new Publisher(At(server), new() { Peer = true, OwnClock = true });
      peer.Snapshot(GameTime.FromSeconds(100), Array.Empty<EntityTransform>());
      Eventually(() => peer.Poll().Count == 0 && peer.ClockOffset.HasValue);
      Near(peer.ClockOffset!.Value.Seconds, 400, Patience.TotalSeconds);
    }

    public static void ALevelOfManyPartsComesBackWhole(string server) {
      Vec3[] corners = Enumerable.Range(0, 60_000).Select(i => new Vec3(i / 3, -5, i % 3))
          .Select((corner, i) => corner + new Vec3(i % 2, 0, 0)).ToArray();
      using Publisher game = Game(server);
      using var fan = new Spectator(At(server));
      fan.Subscribe("main", Extras.Level);
      fan.Flushed();
      game.SetLevel(corners, Enumerable.Range(0, corners.Length).ToArray());
      game.Drive(0, 60);
      That(fan.Reach(59).LevelChanged);
      Vec3[] back = fan.Level!.Points();
      Equal(back.Length, corners.Length);
      for (int i = 0; i < back.Length; ++i) Near(back[i], corners[i], 1e-3);
      game.SetLevel(Array.Empty<Vec3>(), Array.Empty<int>());
      game.Drive(60, 70);
      That(fan.Reach(69).LevelChanged && fan.Level == null);
    }

    public static void AnOperatorBlendsAnOutputAndFramesTellOfItAndOfTheLens(string server) {
      using Publisher game = Game(server, "follow = {}\n[[outputs]]\nname = 'screen'");
      using var desk = new Operator(At(server, Axes.Unreal));
      desk.Subscribe("screen");
      desk.PutCamera("name = 'b'\nchase = {}\nlens.fov = 30");
      desk.Flushed();
      game.Drive(0, 1);
      desk.Reach(0);
      Equal(string.Join(" ", desk.Info!.Outputs), "program preview screen");
      desk.Take("b", new() { Output = "screen", Duration = 1, Curve = BlendCurve.Linear });
      ulong wrong = desk.RemoveCamera("nope");
      desk.Flushed();
      game.Drive(1, 16);
      Updates seen = desk.Reach(15);
      Frame frame = seen.Frames[^1];
      Equal((frame.Camera, frame.Blending?.From, frame.Blending?.Share), ("b", "main", 0.25));
      Near(frame.Pose.Lens.FarClip, 500_000);
      Equal(seen.Replies.Single(reply => reply.Request == wrong).Code, Code.NotFound);
      Near(desk.Sample("screen", Step(14.5))!.Value.Pose.Lens.Fov,
           (frame.Pose.Lens.Fov + seen.Frames[^2].Pose.Lens.Fov) / 2, 1e-4);
    }

    public static void AnOperatorReadsThePlanAndOverrulesTheDirector(string server) {
      using Publisher game = Game(server, "follow = {}\n[[outputs]]\nname='program'\ndirector={}");
      using var desk = new Operator(At(server));
      desk.Subscribe("program", Extras.Plan);
      desk.Hold(lasting: true);
      desk.Restrict(new() { Ids = new[] { 1UL } }, new() { Tags = new[] { "idle" } });
      desk.Flushed();
      game.Drive(0, 5);
      Updates seen = desk.Reach(4);
      Equal(seen.Replies.Count(reply => reply.Kind == ReplyKind.Done), 3);
      That(seen.Plans[0].Overruled && seen.Frames[^1].Control == OutputControl.Held);
      Has(seen.Plans[0].Shots[0].Reason, "car");
    }

    sealed class NotingWorld : Example.IWorld {
      public string Calls = "";
      public void Reset(string map) => Calls += $"reset {map}, ";
      public void Apply(byte[] data) => Calls += $"apply {data[0]}, ";
      public void Draw(GameTime time, byte[]? towards) => Calls += "draw";
    }

    public static void TheGuidesSpectatorOfGameDataLoadsAppliesAndDraws(string server) {
      using Publisher game = Game(server);
      using var desk = new Operator(At(server));
      desk.Subscribe("program", Extras.GameData);
      desk.Flushed();
      game.StartEpoch("dunes");
      game.SendGameData(Step(0), new byte[] { 7 }, true);
      game.SendGameData(Step(1), new byte[] { 8 }, false);
      game.Drive(0, 3);
      desk.Reach(2);
      var world = new NotingWorld();
      Example.InStep.FromGameData(desk, world);
      Equal(world.Calls, "reset dunes, apply 7, apply 8, draw");
    }

    // The guide's other ways, the last two in a replay at half speed.
    public static void EachWayOfKeepingInStepHasTheCarInTheShot(string server) {
      using Publisher game = Game(server);
      using var desk = new Operator(At(server));
      desk.Subscribe("program", Extras.Entities);
      desk.Flushed();
      game.Drive(0, 61);
      desk.Reach(60);
      Near(Example.InStep.Live(desk, 0.5, _ => new Vec3(33, 0, 0))!.Value.Pose.Position.X, 33);

      desk.Replay(new() { Back = 0.5, Speed = 0.5 });
      desk.Flushed();
      game.Drive(61, 72);
      desk.Reach(71);
      double shown = 0, drawn = 0;
      Frame delayed = Example.InStep.Delayed(desk, seconds => shown = seconds,
                                             _ => new Vec3(shown * 60, 0, 0))!.Value;
      Near(shown * 60, 35, 1);
      Vec3 toCar = new Vec3(shown * 60, 0, 0) - delayed.Pose.Position;
      Near(View.DirectionsOf(delayed.Pose).Forward, toCar * (1 / toCar.Length), 0.3);
      Example.InStep.FromTheStream(desk, entity => drawn = entity.Position.X);
      Near(drawn, shown * 60, 1e-3);
      Frame between = desk.Sample("program", Step(70.5))!.Value;
      Near(between.Replay!.Value.Time.Seconds * 60, drawn - 0.25, 1e-3);
      Near(desk.Entities(between)[0].Position.X, drawn - 0.25, 1e-3);
    }
  }
}
