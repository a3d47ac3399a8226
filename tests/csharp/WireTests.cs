using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  static class WireTests {
    // A frame with fields of every wire type that the schema lacks. Their numbers are from 2000.
    static readonly byte[] OddFrame = Hex(
        "0a 4a" +
        "82 7d 03 0a 7f 00  88 7d ff 01  95 7d 01 02 03 04  99 7d 01 02 03 04 05 06 07 08" +
        "10 07" +                             // tick
        "7a 06 22 c3 a9 c3 a9 5c" +           // subject_name
        "60 63" +                             // a state that the schema lacks
        "20 fb ff ff ff ff ff ff ff ff 01" +  // time_us
        "2a 15  09 fa 7e 6a bc 74 93 58 bf  82 7d 00  19 00 00 00 00 00 00 f0 7f" +  // position
        "58 01");                             // cut

    static byte[] Hex(string text) {
      string digits = text.Replace(" ", "", StringComparison.Ordinal);
      return Enumerable.Range(0, digits.Length / 2)
          .Select(i => Convert.ToByte(digits.Substring(2 * i, 2), 16)).ToArray();
    }

    static Received Read(byte[] bytes, int? length = null) {
      var message = new Received();
      message.Read(new WireReader(), bytes, length ?? bytes.Length);
      return message;
    }

    static bool IsRefused(byte[] bytes, int length) {
      try {
        Read(bytes, length);
        return false;
      } catch (FormatException) {
        return true;
      }
    }

    static Frame FrameIn(Received message) =>
        Decode.FrameOf((Proto.Frame)message.Body!, Axes.Unity);

    static List<JToken> Unsent(Backlog backlog) {
      var messages = new List<byte[]>();
      byte[] buffer = Array.Empty<byte>();
      for (int length; (length = backlog.TakeUnsent(ref buffer)) > 0;) {
        messages.Add(buffer.Take(length).ToArray());
      }
      return Transcode.ToJson(messages);
    }

    static Proto.Snapshot SnapshotOf(long time, params EntityTransform[] transforms) {
      var snapshot = new Proto.Snapshot { TimeUs = time };
      foreach (EntityTransform transform in transforms) snapshot.Add(transform);
      return snapshot;
    }

    public static void IgnoresKindsFieldsAndNamesThatItDoesNotKnow() {
      Frame frame = FrameIn(Read(OddFrame));
      Equal((frame.Tick, frame.Time.Microseconds, frame.SubjectName, frame.State, frame.Cut),
            (7UL, -5L, "\"éé\\", FrameState.Live, true));
      Equal((frame.Pose.Position.X, frame.Pose.Position.Z), (-0.0015, double.PositiveInfinity));
      Equal(Decode.ReplyIn(Read(Hex("82 7d 02 08 01"))), null);
      Equal(Decode.ReplyIn(Read(Hex("4a 02 10 63")))?.Code, Code.None);
    }

    public static void AMessageCutShortAnywhereIsAFormatException() {
      for (int length = 0; length < OddFrame.Length; ++length) {
        That(IsRefused(OddFrame, length), $"it read {length} bytes");
      }
    }

    public static void BytesThatAreNotProtobufAreAFormatException() {
      string[] faults = {
        "00 00",                                      // field 0
        "83 7d",                                      // a group
        "0a 02 08 01",                                // a number for a frame's feed
        "0a 02 0a 01 61",                             // a feed that runs past its frame
        "0a ff ff ff ff ff ff ff ff ff 01",           // a size past any buffer
        "88 7d 80 80 80 80 80 80 80 80 80 80 01",     // a number of 11 bytes
        "12 05 32 03 00 00 00",                       // a list with part of a double
      };
      foreach (string fault in faults) That(IsRefused(Hex(fault), Hex(fault).Length), fault);

      var random = new Random(1);
      for (int i = 0; i < 5000; ++i) {
        byte[] damaged = OddFrame.ToArray();
        damaged[random.Next(damaged.Length)] = (byte)random.Next(256);
        IsRefused(damaged, damaged.Length);  // any other exception fails the test
      }
    }

    public static void AListsNumbersMayComePackedOrOneByOne() =>
        Equal(string.Join(" ", ((Proto.EntityFrame)Read(Hex("12 08 28 01 2a 02 02 03 28 04")).Body!)
            .Ids), "1 2 3 4");

    public static void AReusedMessageKeepsNothingOfTheOneBefore() {
      var reader = new WireReader();
      var message = new Received();
      foreach (byte[] bytes in Transcode.ToBinary(new[] {
        "{'frame':{'cut':true,'camera':'a','ortho_size':2,'position':{'x':1},'anchor':{}}}",
        "{'frame':{'position':{'y':1}}}",
      })) {
        message.Read(reader, bytes, bytes.Length);
      }
      Frame frame = FrameIn(message);
      Equal((frame.Cut, frame.Camera, frame.Pose.Lens.Orthographic, frame.Anchor.HasValue),
            (false, "", false, false));
      Near(frame.Pose.Position, new(0, 1, 0));
    }

    public static void ThePublicEnumsAreInTheOrderOfTheSchemas() {
      static string Names<T>(int first) => string.Join(" ", Enum.GetNames(typeof(T)).Skip(first));
      Equal(Names<Axes>(1), Names<Proto.Axes>(1));
      Equal(Names<Code>(1), Names<Proto.Code>(1));
      Equal(Names<OutputControl>(1), Names<Proto.Control>(1));
      Equal(Names<Blocks>(1), Names<Proto.Blocks>(1));
      Equal(Names<FrameState>(0), Names<Proto.FrameState>(1));
      Equal(Names<BlendCurve>(0), Names<Proto.Curve>(1));
    }

    public static void AnInsetIsListedAndSaysWhenItIsWorthShowing() {
      var info = new Proto.SessionInfo { Insets = { "corner" } };
      Equal(Decode.SessionInfoOf(info).Insets.Single(), "corner");
      That(Decode.FrameOf(new Proto.Frame { WorthShowing = true }, Axes.Unity).WorthShowing);
    }

    public static void TextsWithTheSameHashStayApart() {
      var texts = new TextCache();
      string Text(string text) => texts.Decode(Encoding.UTF8.GetBytes(text));
      Equal(Text("Aa") + Text("BB") + Text("Aa"), "AaBBAa");
    }

    public static void NumbersSurviveWritingAndReading() {
      var random = new Random(1);
      var writer = new WireWriter();
      var reader = new WireReader();
      var back = new Proto.Event();
      for (int i = 0; i < 5000; ++i) {
        double number = (random.NextDouble() - 0.5) * Math.Pow(10, random.Next(-30, 13));
        var sent = new Proto.Event {
          Importance = number, Subject = ulong.MaxValue >> i % 64, TimeUs = long.MinValue >> i % 64,
        };
        byte[] bytes = writer.Write(sent).ToArray();
        reader.Read(bytes, bytes.Length, back);
        Equal((back.Importance, back.Subject, back.TimeUs), (number, sent.Subject, sent.TimeUs));
      }
    }

    // A size takes one more byte from 128, and again from 16,384.
    public static void MessagesOfEverySizeAreWrittenWhole() {
      var backlog = new Backlog(Proto.Role.Publisher, (_, why) => That(false, why));
      string[] texts = Enumerable.Range(120, 12).Concat(Enumerable.Range(16_376, 12))
          .Select(size => "<".PadRight(size - 1, 'a') + ">").ToArray();
      foreach (string text in texts) backlog.Add(new Proto.SetConfig { Toml = text });
      That(Unsent(backlog).Select(sent => (string?)sent["set_config"]!["toml"])
          .SequenceEqual(texts));
    }

    public static void AFullBacklogDropsSnapshotsAndThenSendsWhereEachEntityCameToRest() {
      var backlog = new Backlog(Proto.Role.Publisher, (_, why) => That(false, why), mostBytes: 200);
      for (ulong id = 1; id <= 3; ++id) backlog.Add(new Proto.Spawn { Id = id });
      for (int x = 0; x < 100; ++x) {
        backlog.Add(SnapshotOf(x, new EntityTransform(1, new(x, 0, 0))));
      }
      backlog.Add(SnapshotOf(100, new EntityTransform(3, new(double.NaN, 0, 0))));
      That(Unsent(backlog).Count is > 5 and < 20 && !backlog.HasOverflowed);
      backlog.OnAck(1000);
      backlog.Add(SnapshotOf(101, new EntityTransform(2, default)));
      JToken poses = Unsent(backlog)[0]["snapshot"]!;
      Equal(string.Join(" ", poses["positions"]!.Select(x => (int)x)), "99 0 0 0 0 0");
      for (int i = 0; i < 100; ++i) backlog.Add(new Proto.Event());
      That(backlog.HasOverflowed);
    }

    public static void AServerThatHasForgottenIsToldOnlyWhatStillHolds() {
      var lost = new List<ulong>();
      var backlog = new Backlog(Proto.Role.Publisher, (request, _) => lost.Add(request));
      backlog.OnWelcome(resumed: false, 0);
      backlog.OnAnswer(backlog.Add(new Proto.PutCamera { Toml = "good" }), accepted: true);
      backlog.OnAnswer(backlog.Add(new Proto.PutCamera { Toml = "bad" }), accepted: false);
      for (ulong id = 1; id <= 2; ++id) backlog.Add(new Proto.Spawn { Id = id });
      backlog.Add(SnapshotOf(5, new EntityTransform(1, new(1, 2, 3), teleported: true)));
      backlog.Add(new Proto.Despawn { Id = 2 });
      ulong shift = backlog.Add(new Proto.ShiftOrigin { Offset = new() { X = 10 } });
      backlog.OnAnswer(backlog.Add(new Proto.Pause()), accepted: true);
      backlog.OnWelcome(resumed: false, 0);

      List<JToken> told = Unsent(backlog);
      Equal(string.Join(" ", told.Select(message => message.Last!.Path)),
            "put_camera spawn snapshot pause ping");
      Equal((string?)told[0]["put_camera"]!["toml"], "good");
      Equal((int)told[2]["snapshot"]!["positions"]![0]!, 11);
      That(told[2]["snapshot"]!["teleported"] == null);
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
