#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;

namespace Camdirector {
  // Fetches one feed's segments into a TickQueue. It asks for the list once, and then follows the
  // path that each segment gives for the next. It lives on the transport's thread, and leaves only
  // fetching and unpacking to the thread pool.
  sealed class SegmentReader : IDisposable {
    const int FirstRetryMs = 100, LongestRetryMs = 1000, NotYetMs = 500;
    const int TriesOfASegment = 2;
    // A live picture starts this many segments from the end, so that the next is there in time.
    const int LiveSegments = 2;

    readonly Link _link;
    readonly Transport _transport;
    readonly HttpFetcher _http;
    readonly string _listPath;
    readonly Random _random = new((int)(Link.RandomNumber() >> 33));
    ulong? _fromTick;
    double? _secondsAgo;
    (Task Task, Action Then)? _awaited;
    int _retryMs;

    string _path = "";  // of the segment to fetch; empty if the list must say
    bool _joins = true;  // that segment does not follow on from the last
    string _levelPath = "";

    readonly HashSet<string> _skipped = new();  // paths given up on since the last good segment
    string _badPath = "";
    string _badCause = "";  // until it has been told
    int _badTries;

    // With neither `fromTick` nor `secondsAgo`, it joins the live picture, or waits for a session.
    public SegmentReader(Link link, Transport transport, SegmentAddress address,
                         Proto.Subscribe request, ulong? fromTick, double? secondsAgo) {
      (_link, _transport, _fromTick, _secondsAgo) = (link, transport, fromTick, secondsAgo);
      (_http, _listPath) = (new HttpFetcher(address), address.ListPath(request));
    }

    public TickQueue Ticks { get; } = new();

    // The server has accepted the subscription.
    public bool IsListed { get; private set; }

    // The last segment has come.
    public bool HasEnded { get; private set; }

    // The passing fault that the last request met, if any. The reader goes on trying.
    public HttpAnswer? Trouble { get; private set; }

    public Proto.Error? Refusal { get; private set; }

    // For its owner to take.
    public Queue<string> Warnings { get; } = new();

    // Goes on with what has finished since the last call.
    public void Advance() {
      while (_awaited is ({ IsCompleted: true }, var then)) {
        _awaited = null;
        then();
      }
    }

    // Fetches more if the queue is low, and nothing is under way.
    public void Fill() {
      if (_awaited != null || HasEnded || Refusal != null || !Ticks.IsLow) return;
      if (_path.Length > 0) FetchSegment();
      else Get(_listPath, OnList, isList: true);
    }

    public void Dispose() => _http.Dispose();

    // The pack, or else what is wrong with the file.
    static (Proto.Pack? Pack, string Fault) PackIn(HttpAnswer answer) {
      if (answer.Status != 200) return (null, "is missing: " + answer.Fault);
      try {
        return (PackReader.Unpack(answer.Body), "");
      } catch (InvalidDataException damage) {
        return (null, "is damaged: " + damage.Message);
      } catch (OutOfMemoryException) {
        return (null, "is too large for the memory that is free");
      }
    }

    void Await(Task task, Action then) {
      _awaited = (task, then);
      _transport.WakeAfter(task);
    }

    // The wait is cut by up to half at random, so that a crowd does not come back all at once.
    void After(int milliseconds, Action then) =>
        Await(Task.Delay(_random.Next(milliseconds / 2, milliseconds + 1)), then);

    // Tries until an answer comes that is not a passing fault.
    void Get(string path, Action<HttpAnswer> take, bool isList = false) {
      Task<HttpAnswer> answer = isList ? GetWithToken(path) : _http.Get(path, token: "");
      Await(answer, () => {
        Trouble = answer.Result.IsPassingFault ? answer.Result : null;
        _retryMs = Trouble == null ? 0 : Math.Clamp(2 * _retryMs, FirstRetryMs, LongestRetryMs);
        if (Trouble == null) take(answer.Result);
        else After(_retryMs, () => Get(path, take, isList));
      });
    }

    Task<HttpAnswer> GetWithToken(string path) {
      try {
        return _http.Get(path, _link.Token());
      } catch (Exception fault) when (fault is not ThreadAbortException) {
        return Task.FromResult(
            new HttpAnswer { Failure = "the token callback failed: " + fault.Message });
      }
    }

    void Unpack(HttpAnswer answer, Action<Proto.Pack> take, Action<string> fail) {
      Task<(Proto.Pack? Pack, string Fault)> unpacked = Task.Run(() => PackIn(answer));
      Await(unpacked, () => {
        if (unpacked.Result.Pack is {} pack) take(pack);
        else fail(unpacked.Result.Fault);
      });
    }

    void OnList(HttpAnswer answer) {
      var list = new Proto.SegmentList();
      if (answer.Status != 200 || !answer.IsProtobuf || !WireReader.TryRead(answer.Body, list) ||
          !list.Next.StartsWith('/')) {
        Refusal = answer.Refusal ?? new Proto.Error {
          Code = Proto.Code.Malformed,
          Message = $"no list of segments came, but an answer with status {answer.Status}; " +
                    "check the address, and the cache",
        };
        return;
      }
      IsListed = true;
      bool skips = _badTries >= TriesOfASegment;
      if (_badCause.Length > 0 && _badTries <= TriesOfASegment) {
        Warnings.Enqueue($"segment {_badPath} {_badCause}; " +
                         (skips ? "skipping it" : "going on from the list"));
        _badCause = "";
      }
      if (skips) _skipped.Add(_badPath);
      list.Segments.RemoveAll(segment => _skipped.Contains(segment.Path));
      Choose(list);
    }

    void Choose(Proto.SegmentList list) {
      List<Proto.ListedSegment> segments = list.Segments;
      if (Ticks.LastTick is {} last) (_fromTick, _secondsAgo) = (last + 1, null);
      Proto.ListedSegment? chosen = null;
      if (_fromTick != null) {
        chosen = segments.Find(segment => segment.LastTick >= _fromTick);
        HasEnded = chosen == null && list.Ended;
      } else if (segments.Count > 0 && (!list.Ended || _secondsAgo != null)) {
        double back = LiveSegments + Math.Round(_secondsAgo ?? 0, MidpointRounding.AwayFromZero);
        chosen = segments[^(int)Math.Min(back, segments.Count)];
      }
      // The next may be of another session, whose ticks count from 0 again.
      Ticks.Break(chosen != null ? _fromTick : null, cuts: _secondsAgo != null);
      if (chosen == null && !list.Ended) _fromTick ??= 0;
      (_path, _joins) = (chosen?.Path ?? list.Next, true);
    }

    void FetchSegment() => Get(_path, answer => {
      if (answer.Status == 204) After(NotYetMs, FetchSegment);
      else Unpack(answer, FetchLevel, OnBadSegment);
    });

    void FetchLevel(Proto.Pack segment) {
      if (segment.Level.Length == 0 || segment.Level == _levelPath) {
        FetchStart(segment);
        return;
      }
      _levelPath = segment.Level;
      Get(_levelPath, answer => Unpack(answer, level => {
        Ticks.Add(level);
        FetchStart(segment);
      }, fault => {
        Warnings.Enqueue($"level {_levelPath} {fault}; going on without it");
        FetchStart(segment);
      }));
    }

    void FetchStart(Proto.Pack segment) {
      if (!_joins || segment.Start.Length == 0) {
        AddSegment(segment);
        return;
      }
      Get(segment.Start, answer => Unpack(answer, start => {
        Ticks.Add(start);
        AddSegment(segment);
      }, fault => OnBadSegment("has a start that " + fault)));
    }

    void AddSegment(Proto.Pack segment) {
      Ticks.Add(segment);
      (_path, _joins, HasEnded) = (segment.Next, false, segment.Next.Length == 0);
      _skipped.Clear();
    }

    // The warning waits for the list, which may show that the whole feed has gone.
    void OnBadSegment(string cause) {
      _badTries = _path == _badPath ? _badTries + 1 : 1;
      (_badPath, _badCause, _path) = (_path, cause, "");
      After(_badTries > TriesOfASegment ? LongestRetryMs : 2 * FirstRetryMs, Fill);
    }
  }
}
