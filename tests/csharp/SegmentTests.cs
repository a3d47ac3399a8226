using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using static Camdirector.Tests.Check;
using static Camdirector.Tests.Live;

namespace Camdirector.Tests {
  // A spectator that reads segments, in what the conformance suite leaves out.
  static class SegmentTests {
    const int Steps = 300;  // five segments

    static Spectator Fan(string address, string token = "") =>
        new(new Options { Server = "", Segments = address, Session = "s", Token = () => token });

    // Subscribes before the session starts, and returns all that came until it had ended.
    static Updates WatchAMatch(string server, Spectator fan, params string[] feeds) {
      foreach (string feed in feeds) fan.Subscribe(feed, Extras.Entities);
      fan.Flushed();
      using Publisher game = Game(server);
      game.Drive(0, Steps);
      game.End();
      Updates seen = fan.Reach(Steps - 1);
      fan.Becomes(LinkState.Ended);
      seen.Frames.AddRange(fan.Poll().Frames);
      return seen;
    }

    // Spoils the segments that start at these ticks, every time. Returns their paths, as they come.
    static SortedSet<string> SpoilSegments(TestCache cache, Action<HttpAnswer> spoil,
                                           params ulong[] ticks) {
      var paths = new SortedSet<string>(StringComparer.Ordinal);
      cache.Spoil = (path, answer) => {
        if (!ticks.Any(tick => FirstTickIn(answer) == tick)) return;
        lock (paths) paths.Add(path);
        spoil(answer);
      };
      return paths;
    }

    static ulong? FirstTickIn(HttpAnswer answer) =>
        answer.Status != 200 || answer.IsProtobuf ? null : PackReader.Unpack(answer.Body).Messages
            .Select(message => (message.Body as Proto.Frame)?.Tick).FirstOrDefault(t => t != null);

    static string Warnings(Updates seen) => string.Join("\n", seen.Replies
        .Where(reply => reply.Kind == ReplyKind.Warning).Select(reply => reply.Message));

    // Each stretch of ticks that follow on. One that does not start with a cut fails the test.
    static string Runs(IEnumerable<Frame> frames) {
      var runs = new List<(ulong First, ulong Last)>();
      foreach (Frame frame in frames) {
        if (runs.Count > 0 && frame.Tick == runs[^1].Last + 1) {
          runs[^1] = (runs[^1].First, frame.Tick);
        } else {
          That(frame.Cut || runs.Count == 0, $"tick {frame.Tick} is no cut");
          runs.Add((frame.Tick, frame.Tick));
        }
      }
      return string.Join(" ", runs.Select(run => $"{run.First}-{run.Last}"));
    }

    static void CheckThatASegmentIsSkipped(string server, Action<HttpAnswer> spoil, string cause) {
      using var cache = new TestCache(server);
      SortedSet<string> paths = SpoilSegments(cache, spoil, 120);
      using Spectator fan = Fan(cache.Address);
      Updates seen = WatchAMatch(server, fan, "main");
      Equal(Warnings(seen), $"segment {paths.Single()} {cause}; going on from the list\n" +
                            $"segment {paths.Single()} {cause}; skipping it");
      Equal(Runs(seen.Frames), "0-119 180-299");
    }

    public static void ADamagedSegmentIsNamedAndSkipped(string server) =>
        CheckThatASegmentIsSkipped(server, answer => answer.Body[^6] ^= 1,
                                   "is damaged: it is cut short, or fails its checksum");

    public static void AMissingSegmentIsNamedAndSkipped(string server) =>
        CheckThatASegmentIsSkipped(server, answer => answer.Status = 404,
                                   "is missing: the answer has status 404");

    public static void TwoBadSegmentsInARowAreBothSkipped(string server) {
      using var cache = new TestCache(server);
      SpoilSegments(cache, answer => answer.Status = 404, 60, 120);
      using Spectator fan = Fan(cache.Address);
      Updates seen = WatchAMatch(server, fan, "main");
      Equal(Runs(seen.Frames), "0-59 180-299");
      Equal(Warnings(seen).Split('\n').Length, 4);
    }

    public static void ACacheThatFailsForAWhileLosesNothing(string server) {
      using var cache = new TestCache(server);
      var statuses = new Queue<int>(new[] { 0, 502, 429, 0 });
      SpoilSegments(cache, answer => answer.Status = statuses.Count > 0 ? statuses.Dequeue() : 200,
                    120);
      using Spectator fan = Fan(cache.Address);
      Updates seen = WatchAMatch(server, fan, "main");
      Equal((Runs(seen.Frames), Warnings(seen), statuses.Count), ("0-299", "", 0));
    }

    public static void OnlyTheListCarriesTheToken(string server) {
      using var cache = new TestCache(server);
      using Spectator fan = Fan(cache.Address, "a-token");
      WatchAMatch(server, fan, "main");
      Equal(cache.Requests.First(),
            ("/v1/sessions/s/feeds/main/segments?format=protobuf&entities=1", "Bearer a-token"));
      That(cache.Requests.Count > 5);
      That(cache.Requests.Skip(1).All(request => request.Authorization == null));
    }

    // Mono allows an HttpClient two connections to a host, and a waiting request holds one.
    public static void ThreeFeedsPlayInStep(string server) {
      using Spectator fan = Fan("http://" + server);
      List<Frame> frames = WatchAMatch(server, fan, "program", "main", "preview").Frames;
      That(frames.Select(frame => frame.Tick).SequenceEqual(
          Enumerable.Range(0, 3 * Steps).Select(i => (ulong)i / 3)));
    }

    public static void AWatcherThatStopsPollingLosesNoFrame(string server) {
      using Spectator fan = Fan("http://" + server), witness = Fan("http://" + server);
      fan.Subscribe("main");
      witness.Subscribe("main");
      fan.Flushed();
      witness.Flushed();
      using Publisher game = Game(server);
      game.Drive(0, 1200);
      game.End();
      witness.Reach(1199);
      Equal(Runs(fan.Reach(1199).Frames), "0-1199");
    }

    public static void WhatSegmentsCannotDoIsRefused(string server) {
      using Spectator fan = Fan("http://" + server);
      fan.OpenCamera("mine", "follow = {}");
      fan.Subscribe("program", Extras.Plan);
      fan.Unsubscribe("main");
      fan.Subscribe("../a#b");
      List<Reply> replies = fan.Flushed().Poll().Replies;
      Equal(string.Join(" ", replies.Select(reply => reply.Code)),
            "Forbidden Forbidden NotFound Invalid");
      Has(replies[0].Message, "no private cameras");
      fan.PlayFrom(double.NaN);
      Has(fan.Poll().Replies.Single().Message, "0 or more");

      using var desk = new Operator(new() { Segments = "http://" + server, Session = "s" });
      desk.Becomes(LinkState.Failed);
      Has(desk.Status.Reason, "segments are for spectators");
    }

    public static void AStreamCannotPauseOrGoBack(string server) {
      using var fan = new Spectator(At(server));
      fan.PausePlayback(true);
      fan.PlayFrom(1);
      Equal(fan.Poll().Replies.Count(reply => reply.Message.StartsWith(
          "a stream cannot pause or go back", StringComparison.Ordinal)), 2);
    }

    public static void AnAnswerThatIsNoListIsExplained(string server) {
      using var cache = new TestCache(server) { Spoil = (_, answer) => answer.IsProtobuf = false };
      using Spectator fan = Fan(cache.Address);
      fan.Subscribe("main");
      Has(fan.Flushed().Poll().Replies.Single().Message, "no list of segments came");
    }

    public static void ATokenCallbackThatThrowsIsAskedAgain(string server) {
      using var mayAnswer = new ManualResetEventSlim();
      using var fan = new Spectator(new Options {
        Segments = "http://" + server, Session = "s",
        Token = () => mayAnswer.IsSet ? "" : throw new TimeoutException("no backend"),
      });
      fan.Subscribe("main");
      fan.Becomes(LinkState.Reconnecting);
      Has(fan.Status.Reason, "the token callback failed: no backend");
      mayAnswer.Set();
      Equal(fan.Flushed().Poll().Replies.Single().Kind, ReplyKind.Done);
    }

    public static void AnAddressThatCannotWorkFailsAtOnce() {
      string[] addresses = {
        "127.0.0.1:1", "ws://127.0.0.1:1", "http://", "http://127.0.0.1:99999",
        "http://127.0.0.1:1/?a", "http://a@127.0.0.1:1", "http://127.0.0.1:1/a b",
      };
      foreach (string address in addresses) {
        using Spectator fan = Fan(address);
        fan.Becomes(LinkState.Failed);
        Has(fan.Status.Reason, "http://HOST[:PORT][/PATH]");
      }
    }

    // It makes no request.
    public static void APathInAFileCannotNameAnotherHost() {
      var address = new SegmentAddress(new Options { Segments = "http://127.0.0.1:1" });
      foreach (string path in new[] { "@b.invalid/", "//b.invalid/", "0/", "\\\\b.invalid", "" }) {
        Equal(address.UriOf(path).Authority, "127.0.0.1:1");
      }
    }
  }
}
