#nullable enable
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Camdirector {
  // Messages that wait for a Poll, and spent ones to read the next into. The link locks it.
  sealed class Inbox {
    const int MostWaiting = 1024;
    const int MostSpare = 128;

    readonly Stack<Received> _spare = new();
    List<Received> _waiting = new(), _taken = new();
    TaskCompletionSource<bool>? _room;

    public bool IsFull => _waiting.Count >= MostWaiting;

    // Completes at the next TakeAll or StopWaiting.
    public Task Room => (_room ??= new(TaskCreationOptions.RunContinuationsAsynchronously)).Task;

    public Received Blank() => _spare.Count > 0 ? _spare.Pop() : new Received();

    public void Add(Received message) {
      message.Arrival = TickClock.Now;
      _waiting.Add(message);
    }

    // The list and its messages are good until the next call.
    public List<Received> TakeAll() {
      for (int i = 0; i < _taken.Count && _spare.Count < MostSpare; ++i) _spare.Push(_taken[i]);
      _taken.Clear();
      (_waiting, _taken) = (_taken, _waiting);
      StopWaiting();
      return _taken;
    }

    public void StopWaiting() {
      _room?.SetResult(true);
      _room = null;
    }
  }
}
