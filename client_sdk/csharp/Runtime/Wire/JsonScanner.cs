#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using Newtonsoft.Json.Linq;

namespace Camdirector {
  // Reads JSON forwards, with no garbage, for the messages that come on every tick. Newtonsoft's
  // reader makes a string and a box of each number. Throws FormatException at what is not JSON.
  sealed class JsonScanner {
    const int MostTexts = 8192;

    readonly Dictionary<int, (string Json, string Text)> _texts = new();  // by hash of the JSON
    char[] _chars = new char[4096];
    int _at, _length;

    public void Reset(ReadOnlySpan<byte> utf8) {
      if (utf8.Length > _chars.Length) _chars = new char[2 * utf8.Length];
      (_at, _length) = (0, Encoding.UTF8.GetChars(utf8, _chars));
    }

    // `for (json.Open(); json.NextKey() is {} key;)` visits an object's members, and
    // `for (json.Open(); json.NextItem();)` an array's items.
    public void Open() {
      if (Peek() is not ('{' or '[')) throw new FormatException("expected an object or an array");
      ++_at;
    }

    public string? NextKey() => NextItem() ? Text() : null;

    public bool NextItem() {
      if (Peek() is not ('}' or ']')) return true;
      ++_at;
      return false;
    }

    // The same text gives the same string again.
    public string Text() {
      Span<char> json = Skip();
      int hash = 0;
      foreach (char letter in json) hash = unchecked(hash * 31 + letter);
      if (_texts.TryGetValue(hash, out var known) && json.SequenceEqual(known.Json.AsSpan())) {
        return known.Text;
      }
      if (_texts.Count == MostTexts) _texts.Clear();
      string quoted = json.ToString();
      return (_texts[hash] = (quoted, (string?)Decode.Parse(quoted) ?? "")).Text;
    }

    public bool Flag() => Skip()[0] == 't';
    public double Number() => double.Parse(Digits(), NumberStyles.Float, Invariant);
    public ulong Count() => ulong.Parse(Digits(), NumberStyles.None, Invariant);

    public GameTime Time() => GameTime.FromMicroseconds(
        long.Parse(Digits(), NumberStyles.Integer, Invariant));

    public JToken Tree() => Decode.Parse(Skip().ToString());

    // Passes over one value of any kind, and returns its JSON. Not as a ReadOnlySpan, whose
    // indexer has another signature in Mono 6.
    public Span<char> Skip() {
      Peek();
      int start = _at, depth = 0;
      do {
        char first = Peek();
        ++_at;
        if (first is '{' or '[') {
          ++depth;
        } else if (first is '}' or ']') {
          --depth;
        } else if (first == '"') {
          while (Current != '"') _at += Current == '\\' ? 2 : 1;
          ++_at;
        } else {
          while (Current is not ('}' or ']') && !IsBetweenValues(Current)) ++_at;
        }
      } while (depth > 0);
      return _chars.AsSpan(start, _at - start);
    }

    static NumberFormatInfo Invariant => NumberFormatInfo.InvariantInfo;

    char Current => _at < _length ? _chars[_at] : throw new FormatException("the JSON ends early");

    static bool IsBetweenValues(char letter) => letter is <= ' ' or ',' or ':';

    char Peek() {
      while (IsBetweenValues(Current)) ++_at;
      return Current;
    }

    // 64-bit integers come in quotes.
    ReadOnlySpan<char> Digits() => MemoryExtensions.Trim(Skip(), '"');
  }
}
