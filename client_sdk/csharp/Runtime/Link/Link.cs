#nullable enable
using System;
using System.Collections.Generic;
using System.Security.Cryptography;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Camdirector {
  // The state that a client's thread and its transport share.
  sealed class Link : IDisposable {
    const int ProtocolVersion = 1;

    readonly object _lock = new();  // pulsed when a Flush may be over
    readonly bool _streams;
    readonly JObject _hello;
    readonly Func<string>? _token;
    readonly Backlog _backlog;
    readonly Inbox _inbox = new();
    readonly Transport _transport;
    LinkStatus _status = new() { Reason = "" };
    bool _serverGaveReason;

    // `hello` has what goes with the role.
    public Link(Options options, string role, JObject hello) {
      _streams = role is Roles.Publisher or Roles.Peer;
      _token = options.Token;
      _hello = hello;
      _hello["version"] = ProtocolVersion;
      _hello["role"] = role;
      _hello["session"] = options.Session;
      _hello["axes"] = (int)options.Axes;
      _hello["instance"] = RandomNumber() | 1;
      _backlog = new Backlog(role, (request, why) => _inbox.Add(Received.Error(request, why)));
      _transport = new Transport(this, options.Server);
      _transport.Start();
    }

    public LinkStatus Status {
      get { lock (_lock) return _status; }
    }

    public bool IsFinal => Status.State is LinkState.Ended or LinkState.Failed;

    // Not from System.Random, which Mono seeds alike for clients that start together.
    public static ulong RandomNumber() {
      using var random = RandomNumberGenerator.Create();
      var bytes = new byte[8];
      random.GetBytes(bytes);
      return BitConverter.ToUInt64(bytes, 0);
    }

    // For the client's thread.

    public ulong Send(Outgoing message) {
      lock (_lock) {
        bool connected = _status.State == LinkState.Connected;
        bool down = _status.State == LinkState.Reconnecting && !_streams;
        if (message is Steer && !connected) return 0;
        if (IsFinal || (down && message is Command { IsUrgent: true })) {
          if (message is Snapshot or LevelPart { IsAnswered: false }) return 0;
          return Refuse("not connected: " + _status.Reason);
        }
        ulong request = _backlog.Add(message);
        if (_backlog.HasOverflowed) {
          Finish(LinkState.Failed, "too much was sent while the server could not be reached");
        }
        if (connected) _transport.Wake();
        return request;
      }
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
    public string Greeting() {
      if (_token != null) _hello["token"] = _token();
      return "{\"hello\":" + _hello.ToString(Formatting.None) + "}";
    }

    public int TakeUnsent(ref byte[] buffer) {
      lock (_lock) {
        return _status.State == LinkState.Connected ? _backlog.TakeUnsent(ref buffer) : 0;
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
      JToken body = message.Body;
      switch (message.Kind) {
        case "welcome": OnWelcome(body); return true;
        case "ack":
          _backlog.OnAck(message.Acknowledged);
          Monitor.PulseAll(_lock);
          return false;
        case "pong": return false;
        case "close": OnClose(Decode.CodeIn(body), body.Text("message")); return false;
        case "session_info": _status.Axes = Decode.AxesIn(body); return true;
        case "done" or "error":
          bool accepted = message.Kind == "done";
          _backlog.OnAnswer(body.Count("sequence"), accepted);
          return !accepted || body.Count("sequence") != 0;  // 0 is of restored state
        default: return true;
      }
    }

    void OnWelcome(JToken welcome) {
      _status = new() { State = LinkState.Connected, Reason = "", Axes = Decode.AxesIn(welcome) };
      // A restarted server's default must not change how this client's positions are read.
      if (_streams) _hello["axes"] = (int)_status.Axes;
      _backlog.OnWelcome(welcome.Flag("resumed"), welcome.Count("acknowledged"));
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
