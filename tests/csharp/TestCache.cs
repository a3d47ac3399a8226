using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;

namespace Camdirector.Tests {
  // Stands where a cache would, in front of a server and under a path of its own. It notes each
  // request, and lets a test spoil the answers.
  sealed class TestCache : IDisposable {
    const string Prefix = "/cdn";

    readonly TcpListener _listener = new(IPAddress.Loopback, 0);
    readonly SegmentAddress _server;

    public TestCache(string server) {
      _server = new(new Options { Segments = "http://" + server });
      _listener.Start();
      InBackground(() => {
        while (true) {
          TcpClient client = _listener.AcceptTcpClient();
          InBackground(() => Serve(client));
        }
      });
    }

    public string Address => $"http://{_listener.LocalEndpoint}{Prefix}/";

    // Each path that was asked for, with its Authorization header or null.
    public ConcurrentQueue<(string Path, string? Authorization)> Requests { get; } = new();

    // It may change the answer to a path. With a status of 0, the connection breaks in the body.
    public Action<string, HttpAnswer> Spoil { get; set; } = (_, _) => {};

    public void Dispose() => _listener.Stop();

    static void InBackground(Action work) => new Thread(() => {
      try {
        work();
      } catch (Exception fault) when (fault is IOException or SocketException or
                                               InvalidOperationException) {
        // The listener has stopped, or the client has gone.
      }
    }) { IsBackground = true }.Start();

    void Serve(TcpClient client) {
      using NetworkStream stream = new(client.Client, ownsSocket: true);
      using var input = new StreamReader(stream);
      using var origin = new HttpFetcher(_server);
      while (input.ReadLine() is {} request) {
        var headers = new List<string>();
        while (input.ReadLine() is { Length: > 0 } header) headers.Add(header);
        string target = request.Split(' ')[1];
        Check.That(target.StartsWith(Prefix + "/v1/", StringComparison.Ordinal), target);
        string path = target[Prefix.Length..];
        Requests.Enqueue((path, headers.Select(header => header.Split(": "))
            .FirstOrDefault(parts => parts[0] == "Authorization")?[1]));

        HttpAnswer answer = origin.Get(path, token: "").Result;
        Spoil(path, answer);
        bool breaks = answer.Status == 0;
        string type = answer.IsProtobuf ? "protobuf" : "octet-stream";
        stream.Write(Encoding.ASCII.GetBytes(
            $"HTTP/1.1 {(breaks ? 200 : answer.Status)} Status\r\n" +
            $"Content-Type: application/{type}\r\nContent-Length: {answer.Body.Length}\r\n\r\n"));
        stream.Write(answer.Body, 0, answer.Body.Length / (breaks ? 2 : 1));
        if (breaks) return;
      }
    }
  }
}
