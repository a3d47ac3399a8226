#nullable enable
using System;
using System.IO;
using System.Net.Http;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Threading;
using System.Threading.Tasks;

namespace Camdirector {
  // Makes one GET at a time on the thread pool, over a connection that it keeps open. Each has an
  // HttpClient of its own, since Mono allows one only two connections to a host.
  sealed class HttpFetcher : IDisposable {
    const int SilenceMs = 10_000;  // well over the 2 s for which the server holds a request

    readonly SegmentAddress _address;
    readonly HttpClient _client = new(new HttpClientHandler {
      UseProxy = false, UseCookies = false, AllowAutoRedirect = false,
    });
    readonly CancellationTokenSource _closing = new();
    readonly byte[] _space = new byte[16 << 10];
    bool _wasAnswered;

    public HttpFetcher(SegmentAddress address) => _address = address;

    // With an empty `token` it sends no Authorization header. A fault is an answer with status 0.
    public Task<HttpAnswer> Get(string path, string token) {
      CancellationToken closing = _closing.Token;
      return Task.Run(() => GetAsync(path, token, closing));
    }

    public void Dispose() {
      _closing.Cancel();
      _closing.Dispose();
      _client.Dispose();
    }

    async Task<HttpAnswer> GetAsync(string path, string token, CancellationToken closing) {
      using var silence = CancellationTokenSource.CreateLinkedTokenSource(closing);
      try {
        silence.CancelAfter(SilenceMs);
        using var request = new HttpRequestMessage(HttpMethod.Get, _address.UriOf(path));
        if (token.Length > 0) {
          request.Headers.TryAddWithoutValidation("Authorization",
                                                  "Bearer " + SegmentAddress.Safe(token));
        }
        using HttpResponseMessage response = await _client
            .SendAsync(request, HttpCompletionOption.ResponseHeadersRead, silence.Token)
            .ConfigureAwait(false);
        _wasAnswered = true;
        return new HttpAnswer {
          Status = (int)response.StatusCode,
          IsProtobuf = response.Content.Headers.ContentType?.MediaType == "application/protobuf",
          Body = await BodyOf(response, silence).ConfigureAwait(false),
        };
      } catch (Exception fault) when (fault is not ThreadAbortException) {
        return silence.IsCancellationRequested ? new() { Failure = "it does not answer" }
                                               : Explain(fault);
      }
    }

    async Task<byte[]> BodyOf(HttpResponseMessage response, CancellationTokenSource silence) {
      // Read first, since Mono may work it out from the body once that has been asked for.
      long length = response.Content.Headers.ContentLength ?? 0;
      using Stream input = await response.Content.ReadAsStreamAsync().ConfigureAwait(false);
      using var body = new MemoryStream();
      while (true) {
        silence.CancelAfter(SilenceMs);
        int count = await input.ReadAsync(_space.AsMemory(), silence.Token).ConfigureAwait(false);
        if (count == 0) break;
        if (body.Length + count > GzipMember.MostBytes) throw new IOException("a file is too long");
        body.Write(_space, 0, count);
      }
      // .NET throws for this itself, but Mono does not.
      if (body.Length < length) throw new IOException("it closed the connection");
      return body.ToArray();
    }

    HttpAnswer Explain(Exception fault) {
      Exception cause = fault.GetBaseException();
      for (Exception? inner = fault; inner != null; inner = inner.InnerException) {
        // Mono also throws this for a handshake that is cut off, so one that has worked retries.
        if (inner is not AuthenticationException) continue;
        return new() {
          Failure = "the TLS handshake failed: " + cause.Message, WorthRetrying = _wasAnswered,
        };
      }
      string hint = _wasAnswered || cause is SocketException
          ? "" : " Use the server's --http port, with https:// if it has TLS";
      return new() { Failure = cause.Message + hint };
    }
  }
}
