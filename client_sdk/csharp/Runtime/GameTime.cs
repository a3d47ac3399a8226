#nullable enable
using System;

namespace Camdirector {
  /// <summary>An instant or a span on the publisher's clock, in whole microseconds.</summary>
  public readonly struct GameTime : IEquatable<GameTime>, IComparable<GameTime> {
    GameTime(long microseconds) => Microseconds = microseconds;

    public long Microseconds { get; }
    public double Seconds => Microseconds / 1e6;

    public static GameTime FromMicroseconds(long microseconds) => new(microseconds);

    /// <exception cref="OverflowException">It is not finite, or beyond 64 bits.</exception>
    public static GameTime FromSeconds(double seconds) =>
        new(checked((long)Math.Round(seconds * 1e6)));

    public static GameTime operator +(GameTime a, GameTime b) =>
        new(a.Microseconds + b.Microseconds);
    public static GameTime operator -(GameTime a, GameTime b) =>
        new(a.Microseconds - b.Microseconds);
    public static bool operator ==(GameTime a, GameTime b) => a.Microseconds == b.Microseconds;
    public static bool operator !=(GameTime a, GameTime b) => a.Microseconds != b.Microseconds;
    public static bool operator <(GameTime a, GameTime b) => a.Microseconds < b.Microseconds;
    public static bool operator >(GameTime a, GameTime b) => a.Microseconds > b.Microseconds;
    public static bool operator <=(GameTime a, GameTime b) => a.Microseconds <= b.Microseconds;
    public static bool operator >=(GameTime a, GameTime b) => a.Microseconds >= b.Microseconds;

    public bool Equals(GameTime other) => this == other;
    public override bool Equals(object? obj) => obj is GameTime other && this == other;
    public override int GetHashCode() => Microseconds.GetHashCode();
    public int CompareTo(GameTime other) => Microseconds.CompareTo(other.Microseconds);
    public override string ToString() => FormattableString.Invariant($"{Seconds:0.000000} s");

    internal static GameTime Min(GameTime a, GameTime b) => a < b ? a : b;
    internal static GameTime Max(GameTime a, GameTime b) => a > b ? a : b;

    internal static GameTime Lerp(GameTime from, GameTime to, double share) =>
        from + FromSeconds((to - from).Seconds * share);
  }
}
