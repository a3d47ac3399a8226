#nullable enable
namespace Camdirector {
  // A queue that can be indexed, and that allocates only to grow.
  sealed class Ring<T> where T : struct {
    T[] _items = new T[16];
    int _first;

    public int Count { get; private set; }

    public ref T this[int index] => ref _items[(_first + index) % _items.Length];

    // The new last place, which may still hold a removed item, so that its buffers can be reused.
    public ref T Append() {
      if (Count == _items.Length) {
        var larger = new T[2 * Count];
        for (int i = 0; i < Count; ++i) larger[i] = this[i];
        (_items, _first) = (larger, 0);
      }
      return ref this[Count++];
    }

    public void RemoveFirst() => (_first, Count) = ((_first + 1) % _items.Length, Count - 1);

    public void RemoveLast() => --Count;

    public void Clear() => Count = 0;

    // The first index in [first, end) whose key is above `limit`, or `end`. Keys never fall.
    public int FirstAbove(double limit, KeyOf<T> key, int first, int end) {
      while (first < end) {
        int middle = (first + end) / 2;
        if (key(in this[middle]) > limit) end = middle;
        else first = middle + 1;
      }
      return first;
    }
  }

  delegate double KeyOf<T>(in T item);
}
