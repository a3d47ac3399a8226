#nullable enable
using System;

namespace Camdirector {
  /// <summary>Where a client connects. It is read once, when the client is made.</summary>
  public sealed class Options {
    /// <summary>The server's --http address: HOST:PORT, or wss://HOST:PORT for TLS.</summary>
    public string Server { get; set; } = "127.0.0.1:7711";
    /// <summary>
    /// For a spectator: reads segments from this http:// or https:// address, in place of Server.
    /// It may have a path, for a cache that serves them under one.
    /// </summary>
    public string Segments { get; set; } = "";
    /// <summary>[A-Za-z0-9_-]{1,64}.</summary>
    public string Session { get; set; } = "";
    public Axes Axes { get; set; } = Axes.Session;
    /// <summary>Asked at each connect or list of segments, on the client's own thread.</summary>
    public Func<string>? Token { get; set; }
  }

  /// <summary>Ended and Failed are final.</summary>
  public enum LinkState { Connecting, Connected, Reconnecting, Ended, Failed }

  /// <summary>Why the server refused a message or closed a connection.</summary>
  public enum Code {
    None, Malformed, Invalid, NotFound, Forbidden, Limit, WrongVersion, NoSession, SessionEnded,
    Replaced, TooSlow, TimedOut, ShuttingDown, Internal, Unauthorized, Busy, Conflict, TooLate,
  }

  public struct LinkStatus {
    public LinkState State;
    /// <summary>Why it is not connected, for people.</summary>
    public string Reason;
    /// <summary>The server's code for that, if it gave one.</summary>
    public Code Code;
    /// <summary>In force, once the server has said.</summary>
    public Axes Axes;
    /// <summary>Of the last ping on this connection; null before its answer.</summary>
    public TimeSpan? RoundTrip;
  }

  public enum ReplyKind { Done, Error, Warning }

  public struct Reply {
    public ReplyKind Kind;
    /// <summary>What the command returned; 0 if this answers no one command.</summary>
    public ulong Request;
    /// <summary>If done: the first tick that the command affects.</summary>
    public ulong Tick;
    /// <summary>Otherwise: the cause and the remedy.</summary>
    public string Message;
    /// <summary>If the server refused: the kind of cause.</summary>
    public Code Code;
    /// <summary>If one setting is to blame: its path, such as camera.chase.distance.</summary>
    public string Key;
  }

  /// <summary>
  /// What every client has. It connects in the background, and reconnects with back-off and
  /// restores its state until it ends or fails. No call but Flush blocks. Use one object from one
  /// thread. A command returns a number, which its Reply quotes.
  /// </summary>
  public abstract class Connection : IDisposable {
    private protected Connection(Options options, Proto.Hello hello) =>
        Link = new Link(options, hello);

    /// <summary>Once this is final, one more Poll returns all that is left.</summary>
    public LinkStatus Status => Link.Status;

    private protected Link Link { get; }

    /// <summary>Waits until the server has all that was sent. False if it has not.</summary>
    public bool Flush(TimeSpan timeout) => Link.Flush(timeout);

    /// <summary>Closes at once; Flush first to be sure of delivery.</summary>
    public void Dispose() {
      Link.Dispose();
      GC.SuppressFinalize(this);
    }
  }
}
