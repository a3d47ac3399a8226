using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  // The unpacker, on packs that are put together here as the protocol page describes them.
  static class PackTests {
    sealed class Draft : IWritable {
      public List<byte[]> Messages = new();
      public List<bool> SameEntities = new();
      public List<long> Numbers = new();
      public double Millimetre = 0.001;

      public byte[] Bytes => new WireWriter().Write(this).ToArray();

      public void WriteFields(WireWriter writer) {
        foreach (byte[] message in Messages) writer.Key(1, WireType.Sized).Bytes(message);
        writer.Numbers(2, SameEntities, (w, same) => w.Bool(same));
        writer.Numbers(3, Numbers, (w, number) => w.SInt64(number));
        writer.Key(4, WireType.Fixed64).Double(Millimetre);
      }
    }

    static readonly byte[][] Messages = Transcode.ToBinary(new[] {
      "{'entity_frame':{'feed':'a','ids':[7],'stretches':[1],'aimed':[7]}}",
      "{'entity_frame':{'feed':'a'}}",
      "{'frame':{'feed':'a','fov':0,'anchor':{'entity':7}}}",
      "{'entity_frame':{'feed':'a','ids':[7]}}",
    });

    // Three entity frames of one aimed entity, and then a frame.
    static Draft Good() => new() {
      Messages = { Messages[0], Messages[1], Messages[1], Messages[2] },
      SameEntities = { false, true, true },
      Numbers = new long[][] {
        new long[] { 5, 1, 0,  long.MaxValue, 1, 0 },              // tick and time, which wraps
        new long[] { 1000, -10, -5 }, new long[15],                // x, and the entity's other five
        new long[] { 25_000, 0, 0 }, new long[6],                  // its aim
        new long[] { 7, 99, 3,  10_000, 0, -20_000,  0, 100_000, 0 },  // times, position, rotation
        new long[] { 600_000, 4, 2500,  1, 2, 3,  4, 5, 6 },           // lens, pivot, anchor
      }.SelectMany(part => part).ToList(),
    };

    static byte[] Zip(byte[] bytes) {
      var zipped = new MemoryStream();
      using (var stream = new GZipStream(zipped, CompressionMode.Compress)) stream.Write(bytes);
      return zipped.ToArray();
    }

    // Empty for none. Any other exception fails the test.
    static string DamageOf(byte[] zipped) {
      try {
        PackReader.Unpack(zipped);
        return "";
      } catch (InvalidDataException damage) {
        return damage.Message;
      }
    }

    static string DamageAfter(Action<Draft> change) {
      Draft draft = Good();
      change(draft);
      return DamageOf(Zip(draft.Bytes));
    }

    public static void RestoresWhatThePageSays() {
      List<Proto.ServerMessage> messages = PackReader.Unpack(Zip(Good().Bytes)).Messages;
      var third = (Proto.EntityFrame)messages[2].Body!;
      Equal((third.Tick, third.TimeUs), (7UL, long.MinValue + 1));
      Equal((third.Ids.Single(), third.Stretches.Single(), third.Aimed.Single()), (7UL, 1U, 7UL));
      Near(third.Positions[0], 0.975);
      That(third.Rotations.SequenceEqual(new float[] { 0, 0, 0, 1 }));
      That(third.Aims.SequenceEqual(new float[] { 1, 0, 0, 0 }));

      Frame frame = Decode.FrameOf((Proto.Frame)messages[3].Body!, Axes.Unity);
      Equal((frame.Tick, frame.Time.Microseconds, frame.Replay.HasValue), (7UL, 99L, false));
      Near(frame.Pose.Position, new(1, 0, -2));
      Near(frame.Pose.Rotation.Y, 1);
      That(!frame.Pose.Lens.Orthographic);
      Near(frame.Pose.Lens.Fov, 60);
      Near(frame.Pose.Lens.FocusDistance, 2.5);
      Near(frame.Pivot, new(0.001, 0.002, 0.003));
      Near(frame.Anchor!.Value.Position, new(0.004, 0.005, 0.006));
    }

    public static void AFileCutShortAnywhereIsDamaged() {
      byte[] zipped = Zip(Good().Bytes);
      for (int length = 0; length < zipped.Length; ++length) {
        Has(DamageOf(zipped.Take(length).ToArray()), length < 4 ? "not in gzip" : "cut short");
      }
    }

    public static void AChangedBitIsNoticedOrChangesNothing() {
      byte[] bytes = Good().Bytes, zipped = Zip(bytes);
      for (int bit = 0; bit < 8 * zipped.Length; ++bit) {
        byte[] changed = zipped.ToArray();
        changed[bit / 8] ^= (byte)(1 << bit % 8);
        That(DamageOf(changed) != "" || GzipMember.Unzip(changed).SequenceEqual(bytes), $"{bit}");
        // The trailer has the checksum and the length.
        if (bit / 8 >= zipped.Length - 8) Has(DamageOf(changed), "cut short");
      }
    }

    public static void APackedStreamHasEveryFrame(string server) {
      using Publisher game = Live.Game(server);
      using var fan = new Spectator(Live.At(server));
      ulong wrong = fan.Subscribe("program", packed: true);
      fan.Subscribe("main", Extras.Entities, batch: 0.1, packed: true);
      fan.Flushed();
      game.Drive(0, 120);
      game.End();
      Updates seen = fan.Reach(119);
      Has(seen.Replies.Single(reply => reply.Request == wrong).Message, "batch");
      Equal(seen.Frames.Count, 120);
      Near(fan.Entities(seen.Frames[100]).Single().Position, new(100, 0, 0), 1e-3);
    }

    public static void EachFaultInAPackIsNamed() {
      Has(DamageOf(Good().Bytes), "it is not in gzip");
      Has(DamageOf(Zip(new byte[] { 0x0a, 0x05 })), "it is not a Pack in Protobuf");
      Has(DamageAfter(pack => pack.Millimetre = 0), "its millimetre");
      Has(DamageAfter(pack => pack.Millimetre = double.NaN), "its millimetre");
      Has(DamageAfter(pack => pack.Numbers.Add(0)), "its numbers do not fit its messages");
      Has(DamageAfter(pack => pack.Numbers.RemoveAt(0)), "its numbers do not fit its messages");
      Has(DamageAfter(pack => pack.SameEntities.RemoveAt(2)), "same_entities is too short");
      Has(DamageAfter(pack => pack.SameEntities[0] = true), "lists no entities");
      Has(DamageAfter(pack => pack.Messages[0] = Messages[3]), "not one stretch for each id");
    }

    public static void RandomChangesUnderAGoodChecksumThrowNothingElse() {
      var random = new Random(1);
      byte[] bytes = Good().Bytes;
      for (int i = 0; i < 5000; ++i) {
        byte[] changed = bytes.ToArray();
        for (int n = i % 3; n >= 0; --n) {
          changed[random.Next(bytes.Length)] = (byte)random.Next(256);
        }
        DamageOf(Zip(changed));
      }
    }
  }
}
