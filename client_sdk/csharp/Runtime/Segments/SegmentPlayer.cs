#nullable enable
using System.Collections.Generic;

namespace Camdirector {
  // Stands in for a server on the transport's thread: it answers a link's subscriptions by reading
  // segments, and has a TickPacer play their messages to it.
  sealed class SegmentPlayer {
    readonly Link _link;
    readonly Transport _transport;
    readonly SegmentAddress _address;
    readonly List<SegmentFeed> _feeds = new();  // in order of name
    readonly TickPacer _pacer;
    ulong _lastSequence, _acknowledged;
    bool _hasTrouble;

    readonly object _controls = new();  // guards the next two, which the client's thread sets
    bool _isPaused;
    double? _secondsAgo;  // of a PlayFrom that is still to be done

    public SegmentPlayer(Link link, Transport transport, Options options) {
      (_link, _transport, _address) = (link, transport, new SegmentAddress(options));
      _pacer = new TickPacer(link, transport, _feeds);
    }

    // For the client's thread.

    public void Pause(bool paused) {
      lock (_controls) _isPaused = paused;
      _transport.Wake();
    }

    public void PlayFrom(double secondsAgo) {
      lock (_controls) _secondsAgo = secondsAgo;
      _transport.Wake();
    }

    // For the transport's thread. It returns when the link is final.
    public void Run() {
      if (_link.Role != Proto.Role.Spectator) {
        _link.OnDisconnected("segments are for spectators; other roles need the stream", false);
      } else if (!_address.IsValid) {
        _link.OnDisconnected("the address of segments must be http://HOST[:PORT][/PATH], or https",
                             false);
      } else {
        Welcome();
      }
      while (!_link.IsFinal) _transport.Sleep(Update());
      foreach (SegmentFeed feed in _feeds) feed.Reader.Dispose();
    }

    // Returns the milliseconds to sleep for.
    int Update() {
      bool isPaused;
      double? secondsAgo;
      // Before the requests, so that PlayFrom finds every feed that was subscribed to before it.
      lock (_controls) (isPaused, secondsAgo, _secondsAgo) = (_isPaused, _secondsAgo, null);
      while (_link.TakeUnsentRequest() is var (request, sequence)) Answer(request, sequence);
      if (secondsAgo != null) GoBack(secondsAgo.Value);

      foreach (SegmentFeed feed in _feeds) feed.Reader.Advance();
      ReportAnswers();
      ReportTrouble();
      int wait = _pacer.Play(isPaused);
      ReportRefusals();
      if (_link.IsFinal) return 0;
      foreach (SegmentFeed feed in _feeds) feed.Reader.Fill();
      return wait;
    }

    void Answer(IWritable request, ulong sequence) {
      // After a welcome, the link gives again what has not been acknowledged.
      if (sequence <= _lastSequence) return;
      _lastSequence = sequence;
      switch (request) {
        case Proto.Subscribe { Plan: false } subscribe: Subscribe(subscribe, sequence); break;
        case Proto.Unsubscribe unsubscribe when Find(unsubscribe.Feed) is {} feed:
          Remove(feed);
          Tell(new Proto.Done { Sequence = sequence });
          break;
        case Proto.Unsubscribe:
          Refuse(sequence, Proto.Code.NotFound, "there is no such subscription");
          break;
        default:
          Refuse(sequence, Proto.Code.Forbidden,
                 "segments are the same for everyone, so they have no private cameras, steering " +
                 "or plans; use the stream for those");
          break;
      }
    }

    SegmentFeed? Find(string name) => _feeds.Find(feed => feed.Request.Feed == name);

    void Subscribe(Proto.Subscribe request, ulong sequence) {
      if (Find(request.Feed) is {} old) Remove(old);
      var reader = new SegmentReader(_link, _transport, _address, request, _pacer.Played + 1, null);
      _feeds.Add(new SegmentFeed(request, sequence, reader) { CatchesUp = _pacer.Played != null });
      _feeds.Sort((a, b) => string.CompareOrdinal(a.Request.Feed, b.Request.Feed));
    }

    void Remove(SegmentFeed feed) {
      _feeds.Remove(feed);
      feed.Reader.Dispose();
      Confirm(feed);
    }

    void GoBack(double secondsAgo) {
      _pacer.Restart();
      foreach (SegmentFeed feed in _feeds) {
        feed.Reader.Dispose();
        feed.Reader = new(_link, _transport, _address, feed.Request, fromTick: null, secondsAgo);
        feed.CatchesUp = false;
      }
    }

    void ReportAnswers() {
      foreach (SegmentFeed feed in _feeds) {
        while (feed.Reader.Warnings.TryDequeue(out string? warning)) {
          Tell(new Proto.Warning { Message = warning });
        }
        if (feed.Reader.IsListed) Confirm(feed);
      }
      if (_acknowledged == _lastSequence || !_feeds.TrueForAll(feed => feed.IsAnswered)) return;
      Tell(new Proto.Ack { Sequence = _acknowledged = _lastSequence });
    }

    void ReportTrouble() {
      bool hadTrouble = _hasTrouble;
      _hasTrouble = false;
      foreach (SegmentFeed feed in _feeds) {
        if (feed.Reader.Trouble is not {} trouble) continue;
        _hasTrouble = true;
        _link.OnDisconnected($"{_address.Text}: {trouble.Fault}", trouble.WorthRetrying);
      }
      if (hadTrouble && !_hasTrouble) Welcome();
    }

    // A feed that is refused plays what it has first.
    void ReportRefusals() {
      while (_feeds.Find(feed => feed.Reader.Refusal != null && feed.Ticks.IsEmpty) is
             { Reader: { Refusal: {} error } } refused) {
        if (error.Code == Proto.Code.Unauthorized) {
          Tell(new Proto.Close { Code = error.Code, Message = error.Message });
          return;
        }
        refused.IsAnswered = true;
        Refuse(refused.Sequence, error.Code, error.Message);
        Remove(refused);
        _transport.Wake();  // The others may now play, end or be acknowledged.
      }
    }

    // This also wakes the transport, for the requests that waited.
    void Welcome() =>
        Tell(new Proto.Welcome { Resumed = true, Axes = (Proto.Axes)_link.Status.Axes });

    void Confirm(SegmentFeed feed) {
      if (!feed.IsAnswered) Tell(new Proto.Done { Sequence = feed.Sequence });
      feed.IsAnswered = true;
    }

    void Refuse(ulong sequence, Proto.Code code, string reason) =>
        Tell(new Proto.Error { Sequence = sequence, Code = code, Message = reason });

    void Tell(IReadable message) => _link.OnMessage(Received.Of(message));
  }
}
