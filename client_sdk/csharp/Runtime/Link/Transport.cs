#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;

namespace Camdirector {
  // A link's thread: it connects, again and again, until the link is final. With the option
  // Segments it runs a SegmentPlayer instead.
  sealed class Transport {
    const int FirstRetryMs = 50, LongestRetryMs = 2000;

    readonly Link _link;
    readonly string _server;
    readonly object _signal = new();
    bool _woken;

    public Transport(Link link, Options options) {
      (_link, _server) = (link, options.Server ?? "");
      if (!string.IsNullOrEmpty(options.Segments)) Player = new SegmentPlayer(link, this, options);
    }

    // Null on a stream.
    public SegmentPlayer? Player { get; }

    public void Start() => new Thread(Run) { IsBackground = true, Name = "camdirector" }.Start();

    // From any thread: there may be something to do.
    public void Wake() {
      lock (_signal) {
        _woken = true;
        Monitor.Pulse(_signal);
      }
    }

    public void WakeAfter(Task task) => task.ContinueWith(done => {
      _ = done.Exception;  // or an abandoned task's fault is reported as unobserved
      Wake();
    }, TaskScheduler.Default);

    // Until Wake, at most.
    public void Sleep(int milliseconds) {
      lock (_signal) {
        if (!_woken) Monitor.Wait(_signal, milliseconds);
        _woken = false;
      }
    }

    void Run() {
      if (Player != null) Player.Run();
      else KeepConnecting();
    }

    void KeepConnecting() {
      if (StreamAt(_server) is not {} address) {
        _link.OnDisconnected("the server's address must be HOST:PORT or wss://HOST:PORT", false);
        return;
      }
      var random = new Random((int)(Link.RandomNumber() >> 33));
      for (int retry = FirstRetryMs; !_link.IsFinal; retry = Math.Min(2 * retry, LongestRetryMs)) {
        using (var attempt = new Attempt(_link, this, address)) {
          attempt.Run();
          if (attempt.WasWelcomed) retry = FirstRetryMs;
        }
        // The jitter keeps a crowd from coming back all at once.
        double until = TickClock.Now + random.Next(retry / 2, retry + 1) / 1000.0;
        while (!_link.IsFinal && until - TickClock.Now is > 0 and var left) {
          Sleep((int)Math.Ceiling(1000 * left));
        }
      }
    }

    // A path is kept, for a server behind a proxy.
    static Uri? StreamAt(string server) {
      bool hasScheme = server.Contains("://", StringComparison.Ordinal);
      if (!Uri.TryCreate(hasScheme ? server : "ws://" + server, UriKind.Absolute, out Uri? uri) ||
          uri.Scheme is not ("ws" or "wss") ||
          (!hasScheme && !server.Contains(':', StringComparison.Ordinal))) {
        return null;
      }
      return uri.AbsolutePath == "/" ? new Uri(uri, "/v1/stream") : uri;
    }
  }
}
