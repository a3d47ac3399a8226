#nullable enable
using System;
using System.Globalization;

namespace Camdirector {
  // One message to the server.
  abstract class Outgoing {
    // Whether it gets a `done` or an `error`. Other messages are answered only if refused.
    public virtual bool IsAnswered => false;

    // Writes the members of the message's JSON object, all but `sequence`.
    public abstract void Write(JsonText text);
  }

  static class Roles {
    public const string Publisher = "ROLE_PUBLISHER", Peer = "ROLE_PEER";

    public static string Of(SpectatorRole role) => role switch {
      SpectatorRole.Crew => "ROLE_CREW",
      SpectatorRole.Operator => "ROLE_OPERATOR",
      _ => "ROLE_SPECTATOR",
    };
  }

  // A reusable buffer of JSON. Newtonsoft's writer makes a string of each number, which is too much
  // garbage for the messages that go out on every game frame.
  sealed class JsonText {
    const int LongestNumber = 32;

    char[] _chars = new char[1024];
    int _length;

    public ReadOnlySpan<char> Written => _chars.AsSpan(0, _length);

    public void Clear() => _length = 0;

    public JsonText Raw(string json) {
      json.AsSpan().CopyTo(Room(json.Length));
      _length += json.Length;
      return this;
    }

    // Before each item of an array.
    public JsonText Item() => _chars[_length - 1] == '[' ? this : Raw(",");

    public JsonText Number(ulong value) {
      value.TryFormat(Room(LongestNumber), out int written, default, CultureInfo.InvariantCulture);
      _length += written;
      return this;
    }

    public JsonText Number(GameTime time) {
      if (time.Microseconds >= 0) return Number((ulong)time.Microseconds);
      return Raw("-").Number(unchecked((ulong)-time.Microseconds));
    }

    // 17 digits keep every bit of a double, and 9 of a float.
    public JsonText Number(double value, string format = "G17") {
      // The server reads these, and names them in its refusal.
      if (double.IsNaN(value)) return Raw("\"NaN\"");
      if (double.IsInfinity(value)) return Raw(value > 0 ? "\"Infinity\"" : "\"-Infinity\"");
      value.TryFormat(Room(LongestNumber), out int written, format, CultureInfo.InvariantCulture);
      _length += written;
      return this;
    }

    public void Items(Vec3 v) => Item().Number(v.X).Item().Number(v.Y).Item().Number(v.Z);

    public void Items(Quat q) => Float(q.X).Float(q.Y).Float(q.Z).Float(q.W);

    JsonText Float(double value) => Item().Number((float)value, "G9");

    Span<char> Room(int count) {
      if (_length + count > _chars.Length) Array.Resize(ref _chars, 2 * (_length + count));
      return _chars.AsSpan(_length);
    }
  }
}
