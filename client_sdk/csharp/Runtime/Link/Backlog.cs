#nullable enable
using System;
using System.Buffers;
using System.Collections.Generic;
using System.Linq;

namespace Camdirector {
  // What a client has sent and the server has not yet confirmed, and what to do with it after a
  // reconnect.
  sealed class Backlog {
    struct Item {
      public ulong ConfirmedBy;  // the sequence number whose ack covers it
      public IWritable Message;  // its sender may have changed a streamed one since
      public byte[] Bytes;       // from `_pool`
      public int Length;
      public int Counted;  // towards `_mostBytes`
    }

    readonly Proto.Role _role;
    readonly Action<ulong, string> _giveUp;
    readonly long _mostBytes;
    readonly Recall _recall = new();
    readonly WireWriter _writer = new();
    readonly Proto.ClientMessage _envelope = new();
    // Not the shared pool, which keeps a buffer for the thread that returns it.
    readonly ArrayPool<byte> _pool = ArrayPool<byte>.Create();
    readonly Ring<Item> _items = new();
    readonly SortedDictionary<ulong, IWritable> _unanswered = new();
    int _sent;  // of `_items`, on this connection
    long _bytes;
    ulong _sequence;
    bool _welcomed, _droppedSnapshots, _hasEnded;
    bool _droppedGameData;  // since the last key that was queued

    // `giveUp` is told of each command that will get no answer, and why. Past `mostBytes`,
    // snapshots and game data are dropped; past twice that, it has overflowed.
    public Backlog(Proto.Role role, Action<ulong, string> giveUp, long mostBytes = 64 << 20) =>
        (_role, _giveUp, _mostBytes) = (role, giveUp, mostBytes);

    public bool IsEmpty => _items.Count == 0;
    public bool HasOverflowed => _bytes > 2 * _mostBytes;

    // Numbers and queues a message. `atTime` and `lasting` are as in ClientMessage.
    public ulong Add(IWritable message, GameTime? atTime = null, bool lasting = false) {
      if (!message.IsASetting()) _recall.Note(message);
      _hasEnded |= message is Proto.End;
      if (message is Proto.Snapshot) {
        bool droppedBefore = _droppedSnapshots;
        _droppedSnapshots = _bytes > _mostBytes;
        if (_droppedSnapshots) return _sequence;
        // An entity may have come to rest in a snapshot that was dropped.
        if (droppedBefore) QueueUnnumbered(_recall.Poses());
      }
      if (message is Proto.GameData data) {
        bool isOverfull = _bytes > _mostBytes;
        if (isOverfull) BreakGameData();
        if (_droppedGameData && (isOverfull || !data.Key)) return _sequence;
        (data.Restart, _droppedGameData) = (_droppedGameData, false);
      }
      Queue(message, _sequence + 1, atTime, lasting);
      if (message.IsAnswered()) _unanswered.Add(_sequence + 1, message);
      return ++_sequence;
    }

    // Drops game data until the next key, and marks that as a restart.
    public void BreakGameData() => _droppedGameData = true;

    // Numbers a message that cannot be sent.
    public ulong Refuse(string reason) {
      _giveUp(++_sequence, reason);
      return _sequence;
    }

    // Copies the next message to write, and returns its length; 0 if there is none.
    public int TakeUnsent(ref byte[] buffer) {
      if (_sent == _items.Count) return 0;
      Item item = _items[_sent++];
      if (buffer.Length < item.Length) buffer = new byte[item.Bytes.Length];
      Buffer.BlockCopy(item.Bytes, 0, buffer, 0, item.Length);
      return item.Length;
    }

    // The next message itself, for a transport that writes nothing; null if there is none.
    public (IWritable Message, ulong Sequence)? TakeUnsentRequest() {
      if (_sent == _items.Count) return null;
      Item item = _items[_sent++];
      return (item.Message, item.ConfirmedBy);
    }

    public void OnAck(ulong sequence) {
      for (; _items.Count > 0 && _items[0].ConfirmedBy <= sequence; _items.RemoveFirst()) {
        _bytes -= _items[0].Counted;
        _pool.Return(_items[0].Bytes);
        _items[0] = default;
        if (_sent > 0) --_sent;
      }
    }

    public void OnAnswer(ulong sequence, bool accepted) {
      if (!_unanswered.Remove(sequence, out IWritable? message)) return;
      if (accepted && message.IsASetting()) _recall.Note(message);
    }

    // Prepares what must be sent, or sent again, on a new connection.
    public void OnWelcome(bool resumed, ulong acknowledged) {
      _sent = 0;
      if (!_welcomed) {
        _welcomed = true;
      } else if (resumed) {
        OnAck(acknowledged);
        // These may have been answered while the link was down.
        GiveUpThrough(acknowledged,
                      "the server has the command, but the connection broke before its answer");
      } else {
        OnAck(ulong.MaxValue);
        Abandon("the connection broke before the answer came");
        QueueUnnumbered(_recall.Restore(_role));
        Add(_hasEnded ? new Proto.End() : new Proto.Ping());
      }
    }

    // No answer will come any more.
    public void Abandon(string reason) => GiveUpThrough(_sequence, reason);

    void GiveUpThrough(ulong last, string reason) {
      foreach (ulong sequence in _unanswered.Keys.ToArray()) {
        if (sequence > last) return;
        _giveUp(sequence, reason);
        OnAnswer(sequence, accepted: true);
      }
    }

    void QueueUnnumbered(IEnumerable<IWritable> messages) {
      foreach (IWritable message in messages) Queue(message, 0);
    }

    void Queue(IWritable message, ulong sequence, GameTime? atTime = null, bool lasting = false) {
      (_envelope.Body, _envelope.Sequence) = (message, sequence);
      (_envelope.AtTimeUs, _envelope.Lasting) = (atTime?.Microseconds, lasting);
      Span<byte> written = _writer.Write(_envelope);
      int length = written.Length;
      byte[] bytes = _pool.Rent(length);
      written.CopyTo(bytes);
      // A level may be as large as the whole allowance, and is no sign of a link that is down.
      int counted = message is Proto.SetLevel ? 0 : length;
      _items.Append() = new Item {
        ConfirmedBy = _sequence + 1, Message = message, Bytes = bytes, Length = length,
        Counted = counted,
      };
      _bytes += counted;
    }
  }
}
