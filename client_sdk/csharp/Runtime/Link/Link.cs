#nullable enable
using System;
using System.Collections.Generic;
using System.Security.Cryptography;
using System.Threading;
using System.Threading.Tasks;

namespace Camdirector {
  // The state that a client's thread and its transport share.
  sealed class Link : IDisposable {
    const int ProtocolVersion = 1;

    readonly object _lock = new();  // pulsed when a Flush may be over
    readonly bool _streams;
    readonly Proto.Hello _hello;
    readonly Func<string>? _token;
    readonly Backlog _backlog;
    readonly Inbox _inbox = new();
    readonly Transport _transport;
    LinkStatus _status = new() { Reason = "" };
    bool _serverGaveReason;

    // `hello` has the role, and what goes with it.
    public Link(Options options, Proto.Hello hello) {
      _streams = hello.Role is Proto.Role.Publisher or Proto.Role.Peer;
      _token = options.Token;
      _hello = hello;
      _hello.Version = ProtocolVersion;
      _hello.Session = options.Session;
      _hello.Axes = (Proto.Axes)options.Axes;
      _hello.Instance = RandomNumber() | 1;
      _backlog =
          new Backlog(hello.Role, (request, why) => _inbox.Add(Received.Error(request, why)));
      _transport = new Transport(this, options);
      _transport.Start();
    }

    public LinkStatus Status {
      get { lock (_lock) return _status; }
    }

    public bool IsFinal => Status.State is LinkState.Ended or LinkState.Failed;

    public Proto.Role Role => _hello.Role;

    // Null on a stream.
    public SegmentPlayer? Player => _transport.Player;

    // Not from System.Random, which Mono seeds alike for clients that start together.
    public static ulong RandomNumber() {
      using var random = RandomNumberGenerator.Create();
      var bytes = new byte[8];
      random.GetBytes(bytes);
      return BitConverter.ToUInt64(bytes, 0);
    }

    // For the client's thread.

    // `atTime` and `lasting` are as in ClientMessage.
    public ulong Send(IWritable message, GameTime? atTime = null, bool lasting = false) {
      lock (_lock) {
        bool connected = _status.State == LinkState.Connected;
        bool down = _status.State == LinkState.Reconnecting && !_streams;
        if (message is Proto.Steer && !connected) return 0;
        if (IsFinal || (down && message.IsUrgent())) {
          if (message is Proto.Snapshot or Proto.GameData or Proto.SetLevel { More: true }) {
            return 0;
          }
          return Refuse("not connected: " + _status.Reason);
        }
        ulong request = _backlog.Add(message, atTime, lasting);
        if (_backlog.HasOverflowed) {
          Finish(LinkState.Failed, "too much was sent while the server could not be reached");
        }
        if (connected) _transport.Wake();
        return request;
      }
    }

    public void BreakGameData() {
      lock (_lock) _backlog.BreakGameData();
    }

    // Answers a request with an error, and sends nothing.
    public ulong Refuse(string reason) {
      lock (_lock) return _inbox.IsFull ? 0 : _backlog.Refuse(reason);
    }

    public List<Received> TakeReceived() {
      lock (_lock) return _inbox.TakeAll();
    }

    public bool Flush(TimeSpan timeout) {
      double seconds = timeout == Timeout.InfiniteTimeSpan ? double.MaxValue : timeout.TotalSeconds;
      double deadline = TickClock.Now + seconds;
      lock (_lock) {
        while (!(_backlog.IsEmpty && _status.State is LinkState.Connected or LinkState.Ended)) {
          double left = deadline - TickClock.Now;
          if (left <= 0 || IsFinal) return false;
          Monitor.Wait(_lock, (int)Math.Ceiling(1000 * Math.Min(left, 60)));
        }
        return true;
      }
    }

    public void Dispose() {
      lock (_lock) {
        if (!IsFinal) Finish(LinkState.Failed, "the client was disposed of");
      }
    }

    // For the transport.

    // The first message of a connection. It throws what the token callback throws.
    public Proto.Hello Greeting() {
      _hello.Token = Token();
      ++_hello.Attempt;
      return _hello;
    }

    // Empty for none. It throws what the token callback throws.
    public string Token() => _token?.Invoke() ?? "";

    public int TakeUnsent(ref byte[] buffer) {
      lock (_lock) {
        return _status.State == LinkState.Connected ? _backlog.TakeUnsent(ref buffer) : 0;
      }
    }

    // The same for a transport that answers requests itself. Null if there is none.
    public (IWritable Message, ulong Sequence)? TakeUnsentRequest() {
      lock (_lock) {
        return _status.State == LinkState.Connected ? _backlog.TakeUnsentRequest() : null;
      }
    }

    // Not complete while a watcher is not polling. Reading then stops, and the server skips frames.
    public Task Room() {
      lock (_lock) return !_streams && !IsFinal && _inbox.IsFull ? _inbox.Room : Task.CompletedTask;
    }

    // Returns a message to read the next into.
    public Received OnMessage(Received message) {
      lock (_lock) {
        // A publisher that never polls must still hear its acks, so it loses replies instead.
        if (IsFinal || !Note(message) || (_streams && _inbox.IsFull)) return message;
        _inbox.Add(message);
        return _inbox.Blank();
      }
    }

    public void OnRoundTrip(double seconds) {
      long ticks = (long)(seconds * TimeSpan.TicksPerSecond);  // Mono's FromSeconds rounds to 1 ms
      lock (_lock) _status.RoundTrip = TimeSpan.FromTicks(ticks);
    }

    // `reason` counts unless the server gave one.
    public void OnDisconnected(string reason, bool worthRetrying) {
      lock (_lock) {
        if (IsFinal) return;
        if (!_serverGaveReason) (_status.Reason, _status.Code) = (reason, Code.None);
        (_serverGaveReason, _status.RoundTrip) = (false, null);
        if (_status.State == LinkState.Connected) _status.State = LinkState.Reconnecting;
        if (!worthRetrying) Finish(LinkState.Failed, reason);
      }
    }

    // Returns whether the client needs the message too.
    bool Note(Received message) {
      switch (message.Body) {
        case Proto.Welcome welcome: OnWelcome(welcome); return true;
        case Proto.Ack ack:
          _backlog.OnAck(ack.Sequence);
          Monitor.PulseAll(_lock);
          return false;
        case Proto.Pong: return false;
        case Proto.Close close: OnClose(Decode.CodeOf(close.Code), close.Message); return false;
        case Proto.SessionInfo info: _status.Axes = Decode.AxesOf(info.Axes); return true;
        case Proto.Done done:
          _backlog.OnAnswer(done.Sequence, accepted: true);
          return done.Sequence != 0;  // 0 is of restored state
        case Proto.Error error: _backlog.OnAnswer(error.Sequence, accepted: false); return true;
        default: return true;
      }
    }

    void OnWelcome(Proto.Welcome welcome) {
      _status = new() {
        State = LinkState.Connected, Reason = "", Axes = Decode.AxesOf(welcome.Axes),
      };
      // A restarted server's default must not change how this client's positions are read.
      if (_streams) _hello.Axes = (Proto.Axes)_status.Axes;
      _backlog.OnWelcome(welcome.Resumed, welcome.Acknowledged);
      _transport.Wake();
      Monitor.PulseAll(_lock);
    }

    void OnClose(Code code, string reason) {
      (_serverGaveReason, _status.Reason, _status.Code) = (true, reason, code);
      bool worthRetrying = code is Code.NoSession or Code.TooSlow or Code.TimedOut or
          Code.ShuttingDown or Code.Internal or Code.Busy;
      if (worthRetrying) return;
      Finish(code == Code.SessionEnded ? LinkState.Ended : LinkState.Failed, reason, code);
    }

    void Finish(LinkState state, string reason, Code code = Code.None) {
      (_status.State, _status.Reason, _status.Code) = (state, reason, code);
      _backlog.Abandon("no answer came: " + reason);
      _inbox.StopWaiting();
      _transport.Wake();
      Monitor.PulseAll(_lock);
    }
  }
}
