using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  static class WireTests {
    const string OddFrame = @"{ ""frame"" : { ""new"": [{""a"": ""]}\""""}, [], null], ""tick"": 7,
        ""subject_name"": ""\""é\u00e9\\"", ""state"": ""FRAME_STATE_NEW"", ""time_us"": ""-5"",
        ""position"": {""x"": -1.5e-3, ""v"": {}, ""z"": ""Infinity""}, ""cut"": true } }";

    static Received Read(string json) {
      var scanner = new JsonScanner();
      scanner.Reset(Encoding.UTF8.GetBytes(json));
      var message = new Received();
      message.Read(scanner);
      return message;
    }

    static List<JToken> Unsent(Backlog backlog) {
      var messages = new List<JToken>();
      byte[] buffer = Array.Empty<byte>();
      for (int length; (length = backlog.TakeUnsent(ref buffer)) > 0;) {
        messages.Add(Decode.Parse(Encoding.UTF8.GetString(buffer, 0, length)));
      }
      return messages;
    }

    static Snapshot SnapshotOf(long time, params EntityTransform[] transforms) {
      var snapshot = new Snapshot();
      snapshot.Reset(GameTime.FromMicroseconds(time), GameTime.FromMicroseconds(time));
      snapshot.Transforms.AddRange(transforms);
      return snapshot;
    }

    public static void IgnoresKindsFieldsAndNamesThatItDoesNotKnow() {
      Frame frame = Read(OddFrame).Frame.Frame;
      Equal((frame.Tick, frame.Time.Microseconds, frame.SubjectName, frame.State, frame.Cut),
            (7UL, -5L, "\"éé\\", FrameState.Live, true));
      Equal((frame.Pose.Position.X, frame.Pose.Position.Z), (-0.0015, double.PositiveInfinity));
      Equal(Decode.ReplyIn(Read(@"{""novelty"": {""a"": [1]}}")), null);
    }

    public static void AMessageCutShortAnywhereIsAFormatException() {
      for (int length = 0; length < OddFrame.Length - 2; ++length) {
        try {
          Read(OddFrame[..length]);
        } catch (FormatException) {
          continue;
        }
        That(false, $"it read {OddFrame[..length]}");
      }
    }

    public static void TextsWithTheSameHashStayApart() {
      var scanner = new JsonScanner();
      scanner.Reset(Encoding.UTF8.GetBytes(@"""Aa"" ""BB"" ""Aa"""));
      Equal(scanner.Text() + scanner.Text() + scanner.Text(), "AaBBAa");
    }

    public static void NumbersSurviveWritingAndReading() {
      var random = new Random(1);
      var scanner = new JsonScanner();
      for (int i = 0; i < 5000; ++i) {
        double number = (random.NextDouble() - 0.5) * Math.Pow(10, random.Next(-30, 13));
        var text = new JsonText();
        scanner.Reset(Encoding.UTF8.GetBytes(text.Number(number).Raw(" ").Written.ToArray()));
        // Mono's parser may miss the last bit.
        Near(scanner.Number(), number, Math.Abs(number) * 3e-16);
      }
    }

    public static void AFullBacklogDropsSnapshotsAndThenSendsWhereEachEntityCameToRest() {
      var backlog = new Backlog(Roles.Publisher, (_, why) => That(false, why), mostBytes: 1000);
      for (int id = 1; id <= 3; ++id) backlog.Add(new Command("spawn") { { "id", id } });
      for (int x = 0; x < 100; ++x) {
        backlog.Add(SnapshotOf(x, new EntityTransform(1, new(x, 0, 0))));
      }
      backlog.Add(SnapshotOf(100, new EntityTransform(3, new(double.NaN, 0, 0))));
      That(Unsent(backlog).Count is > 5 and < 20 && !backlog.HasOverflowed);
      backlog.OnAck(1000);
      backlog.Add(SnapshotOf(101, new EntityTransform(2, default)));
      JToken poses = Unsent(backlog)[0]["snapshot"]!;
      Equal(string.Join(" ", poses.Items("positions").Select(x => (int)x)), "99 0 0 0 0 0");
      for (int i = 0; i < 100; ++i) backlog.Add(new Command("event"));
      That(backlog.HasOverflowed);
    }

    public static void AServerThatHasForgottenIsToldOnlyWhatStillHolds() {
      var lost = new List<ulong>();
      var backlog = new Backlog(Roles.Publisher, (request, _) => lost.Add(request));
      backlog.OnWelcome(resumed: false, 0);
      backlog.OnAnswer(backlog.Add(Command.PutCamera("good")), accepted: true);
      backlog.OnAnswer(backlog.Add(Command.PutCamera("bad")), accepted: false);
      for (int id = 1; id <= 2; ++id) backlog.Add(new Command("spawn") { { "id", id } });
      backlog.Add(SnapshotOf(5, new EntityTransform(1, new(1, 2, 3), teleported: true)));
      backlog.Add(new Command("despawn") { { "id", 2 } });
      ulong shift = backlog.Add(new Command("shift_origin") { { "offset", new Vec3(10, 0, 0) } });
      backlog.OnAnswer(backlog.Add(new Command("pause")), accepted: true);
      backlog.OnWelcome(resumed: false, 0);

      List<JToken> told = Unsent(backlog);
      Equal(string.Join(" ", told.Select(message => message.Last!.Path)),
            "put_camera spawn snapshot pause ping");
      Equal((string?)told[0]["put_camera"]!["toml"], "good");
      Equal((int)told[2]["snapshot"]!["positions"]![0]!, 11);
      That(!told[2]["snapshot"]!.Items("teleported").Any());
      Equal(lost.Single(), shift);
    }

    public static void TheOwnClockRunsSmoothlyJustBehindJitteryFrames() {
      var clock = new TickClock();
      double last = 0;
      for (ulong tick = 0; tick < 600; ++tick) {
        double sent = 1000 + tick / 60.0;
        clock.Observe(tick, 60, sent + tick % 7 * 0.002);
        double read = clock.Read(sent + 0.016);
        if (tick > 60) {
          Near(read - last, 1, 0.051);
          Near(read, tick - 1.5, 1);
        }
        last = read;
      }
    }
  }
}
