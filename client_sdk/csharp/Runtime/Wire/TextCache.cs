#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Camdirector {
  // Gives the same string again for the same UTF-8, so that the names in every frame make no
  // garbage.
  sealed class TextCache {
    const int MostTexts = 8192;

    readonly Dictionary<int, (byte[] Utf8, string Text)> _byHash = new();

    // Not from a ReadOnlySpan, whose indexer has another signature in Mono 6.
    public string Decode(Span<byte> utf8) {
      int hash = 0;
      foreach (byte next in utf8) hash = unchecked(hash * 31 + next);
      if (_byHash.TryGetValue(hash, out var known) && utf8.SequenceEqual(known.Utf8)) {
        return known.Text;
      }
      if (_byHash.Count == MostTexts) _byHash.Clear();
      return (_byHash[hash] = (utf8.ToArray(), Encoding.UTF8.GetString(utf8))).Text;
    }
  }
}
