#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;

namespace Camdirector {
  // Reads binary Protobuf into the generated messages. It knows no field of the schema, and
  // throws FormatException at what is not Protobuf.
  sealed class WireReader {
    readonly TextCache _texts = new();
    byte[] _bytes = Array.Empty<byte>();
    int _at;
    int _end;        // of the innermost message or list
    WireType _type;  // of the value at `_at`

    // For a whole file. False if it is not that message.
    public static bool TryRead(byte[] bytes, IReadable message) {
      try {
        new WireReader().Read(bytes, bytes.Length, message);
        return true;
      } catch (FormatException) {
        return false;
      }
    }

    // Replaces all that `message` holds.
    public void Read(byte[] bytes, int length, IReadable message) {
      if (length == 0) throw new FormatException("a message is empty");
      (_bytes, _at, _end) = (bytes, 0, length);
      ReadFields(message);
    }

    // The rest read one field's value.

    public bool Bool() => UInt64() != 0;
    public int Int32() => unchecked((int)UInt64());
    public long Int64() => unchecked((long)UInt64());
    public uint UInt32() => unchecked((uint)UInt64());

    public ulong UInt64() {
      Expect(WireType.Varint);
      return Varint();
    }

    // In zigzag form: the lowest bit is the sign.
    public long SInt64() {
      ulong zigzag = UInt64();
      return (long)(zigzag >> 1) ^ -(long)(zigzag & 1);
    }

    public float Float() {
      Expect(WireType.Fixed32);
      return BitConverter.Int32BitsToSingle(BinaryPrimitives.ReadInt32LittleEndian(Take(4)));
    }

    public double Double() {
      Expect(WireType.Fixed64);
      return BitConverter.Int64BitsToDouble(BinaryPrimitives.ReadInt64LittleEndian(Take(8)));
    }

    public string String() => _texts.Decode(Take(Size()));
    public byte[] Bytes() => Take(Size()).ToArray();

    public T Message<T>(T message) where T : class, IReadable {
      int outerEnd = Enter();
      ReadFields(message);
      _end = outerEnd;
      return message;
    }

    // Protobuf lets a list's numbers come packed into one value, or each in its own.
    public void Numbers<T>(List<T> list, WireType type, Func<WireReader, T> read) {
      if (_type == type) {
        list.Add(read(this));
        return;
      }
      int outerEnd = Enter();
      _type = type;
      while (_at < _end) list.Add(read(this));
      _end = outerEnd;
    }

    public void Skip() {
      if (_type == WireType.Varint) Varint();
      else Take(_type switch { WireType.Fixed32 => 4, WireType.Fixed64 => 8, _ => Size() });
    }

    void ReadFields(IReadable message) {
      message.ClearFields();
      while (_at < _end) {
        ulong key = Varint();
        if (key is < 8 or > uint.MaxValue) throw new FormatException("a field has no valid number");
        _type = (WireType)(key & 7);
        message.ReadField((int)(key >> 3), this);
      }
    }

    // Confines reading to a Sized value, and returns the end to restore after it.
    int Enter() {
      int outerEnd = _end, size = Size();
      _end = _at + size;
      return outerEnd;
    }

    int Size() {
      Expect(WireType.Sized);
      ulong size = Varint();
      return size <= (ulong)(_end - _at) ? (int)size : throw EndsEarly();
    }

    ulong Varint() {
      ulong value = 0;
      for (int shift = 0; shift < 64; shift += 7) {
        byte next = _at < _end ? _bytes[_at++] : throw EndsEarly();
        value |= (ulong)(next & 0x7f) << shift;
        if (next < 0x80) return value;
      }
      throw new FormatException("a number has over 64 bits");
    }

    Span<byte> Take(int count) {
      if (count > _end - _at) throw EndsEarly();
      _at += count;
      return _bytes.AsSpan(_at - count, count);
    }

    void Expect(WireType type) {
      if (_type != type) throw new FormatException("a field has the wrong type");
    }

    static FormatException EndsEarly() => new("a message ends early");
  }
}
