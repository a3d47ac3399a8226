#nullable enable
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Security.Authentication;
using System.Threading;
using System.Threading.Tasks;

namespace Camdirector {
  // One WebSocket. The transport's thread writes and keeps watch; the thread pool reads.
  sealed class Attempt : IDisposable {
    const int BeatMs = 1000;
    const int SilentBeats = 5;  // a ping goes out on each, so more than these mean a dead link
    const int MostMessageBytes = 256 << 20;

    static readonly byte[] Ping = BytesOf(new Proto.Ping());

    readonly Link _link;
    readonly Transport _transport;
    readonly Uri _address;
    readonly ClientWebSocket _socket = new();
    readonly ConcurrentQueue<double> _pingTimes = new();  // of those not yet answered
    readonly object _delivery = new();  // so that no message follows the news of the end
    byte[] _output = Array.Empty<byte>();
    double _nextBeat = TickClock.Now + BeatMs / 1000.0;
    bool _wantsPing = true;
    bool _isOver;
    int _silentBeats;
    volatile bool _waitsForRoom;

    public Attempt(Link link, Transport transport, Uri address) {
      (_link, _transport, _address) = (link, transport, address);
      _socket.Options.Proxy = null;
      _socket.Options.KeepAliveInterval = TimeSpan.Zero;
    }

    public bool WasWelcomed { get; private set; }

    // Returns when the connection is over, having told the link why.
    public void Run() {
      byte[] greeting;
      try {
        greeting = BytesOf(_link.Greeting());
      } catch (Exception fault) when (IsOurs(fault)) {
        _link.OnDisconnected("the token callback failed: " + fault.Message, true);
        return;
      }
      Task? reading = null;
      (string Reason, bool WorthRetrying) end = (_address + " closed the connection", true);
      try {
        if (!Finishes(_socket.ConnectAsync(_address, CancellationToken.None))) return;
        reading = ReadAsync();
        _transport.WakeAfter(reading);
        Write(greeting, reading);
        Finishes(reading);
      } catch (Exception fault) when (IsOurs(fault)) {
        end = Explain(fault, connected: reading != null);
      }
      lock (_delivery) _isOver = true;
      _link.OnDisconnected(end.Reason, end.WorthRetrying);
    }

    public void Dispose() {
      _socket.Abort();
      _socket.Dispose();
    }

    // Mono aborts background threads at exit, and Unity when it reloads scripts.
    static bool IsOurs(Exception fault) => fault is not ThreadAbortException;

    static byte[] BytesOf(IWritable body) =>
        new WireWriter().Write(new Proto.ClientMessage { Body = body }).ToArray();

    void Write(byte[] greeting, Task reading) {
      try {
        Send(greeting, greeting.Length);
        while (!reading.IsCompleted && !_link.IsFinal) {
          KeepWatch();
          if (_wantsPing && WasWelcomed) SendPing();
          int length = _link.TakeUnsent(ref _output);
          if (length > 0) Send(_output, length);
          else _transport.Sleep(BeatMs / 4);
        }
      } catch (Exception fault) when (IsOurs(fault) && fault is not TimeoutException) {
        // It is left for the reader to notice, after the server's reason for closing.
      }
    }

    void SendPing() {
      _wantsPing = false;
      _pingTimes.Enqueue(TickClock.Now);
      Send(Ping, Ping.Length);
    }

    void Send(byte[] bytes, int length) =>
        Finishes(_socket.SendAsync(new ArraySegment<byte>(bytes, 0, length),
                                   WebSocketMessageType.Binary, true, CancellationToken.None));

    // Waits for a task and throws what it threw. False if the link became final first.
    bool Finishes(Task task) {
      if (!task.IsCompleted) _transport.WakeAfter(task);
      for (; !task.IsCompleted; KeepWatch()) {
        if (_link.IsFinal) return false;
        _transport.Sleep(BeatMs / 4);
      }
      task.GetAwaiter().GetResult();
      return true;
    }

    // Counts beats, not time, so that a process that was suspended keeps its link.
    void KeepWatch() {
      if (TickClock.Now < _nextBeat) return;
      _nextBeat = TickClock.Now + BeatMs / 1000.0;
      _wantsPing = true;
      if (!_waitsForRoom && Interlocked.Increment(ref _silentBeats) > SilentBeats) {
        throw new TimeoutException();
      }
    }

    async Task ReadAsync() {
      var reader = new WireReader();
      var message = new Received();
      var input = new byte[16 << 10];
      int filled = 0;
      while (true) {
        if (filled == MostMessageBytes) throw new FormatException("a message is too long");
        if (filled == input.Length) Array.Resize(ref input, 2 * filled);
        ValueWebSocketReceiveResult part = await _socket
            .ReceiveAsync(input.AsMemory(filled), CancellationToken.None).ConfigureAwait(false);
        if (part.MessageType == WebSocketMessageType.Close) return;
        Volatile.Write(ref _silentBeats, 0);
        filled += part.Count;
        if (!part.EndOfMessage) continue;
        if (part.MessageType == WebSocketMessageType.Text) {
          throw new FormatException("a message is text");
        }
        message.Read(reader, input, filled);
        filled = 0;
        if (!(message.Packed is {} pack ? DeliverPack(pack) : Deliver(ref message))) return;
        _waitsForRoom = true;
        await _link.Room().ConfigureAwait(false);
        _waitsForRoom = false;
      }
    }

    bool DeliverPack(byte[] pack) {
      foreach (Proto.ServerMessage packed in PackReader.Unpack(pack).Messages) {
        Received message = Received.Of(packed.Body);
        if (!Deliver(ref message)) return false;
      }
      return true;
    }

    // Swaps the message for one to read the next into. Returns whether more may follow.
    bool Deliver(ref Received message) {
      lock (_delivery) {
        if (_isOver) return false;
        IReadable? body = message.Body;
        WasWelcomed |= body is Proto.Welcome;
        if (body is Proto.Pong && _pingTimes.TryDequeue(out double sent)) {
          _link.OnRoundTrip(TickClock.Now - sent);
        }
        message = _link.OnMessage(message);
        return body is not Proto.Close;
      }
    }

    (string, bool) Explain(Exception fault, bool connected) {
      if (fault is TimeoutException) return (_address + " does not answer", true);
      if (fault is InvalidDataException) {
        return ($"{_address} sent a damaged pack: {fault.Message}", true);
      }
      if (fault is FormatException) {
        return ($"{_address} does not speak camdirector's protocol: {fault.Message}", false);
      }
      Exception cause = fault.GetBaseException();
      for (Exception? inner = fault; inner != null; inner = inner.InnerException) {
        // Mono also throws this for a handshake that is cut off, so a link that has worked retries.
        if (inner is not AuthenticationException) continue;
        return ($"{_address}: the TLS handshake failed: {cause.Message}",
                _link.Status.State == LinkState.Reconnecting);
      }
      string hint = connected || cause is SocketException
          ? "" : " Use the server's --http port, with wss:// if it has TLS";
      return ($"{_address}: {cause.Message}{hint}", true);
    }
  }
}
