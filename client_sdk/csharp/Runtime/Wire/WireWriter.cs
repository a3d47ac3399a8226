#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Text;

namespace Camdirector {
  // Writes the generated messages as binary Protobuf, into a buffer that it reuses. It knows no
  // field of the schema.
  sealed class WireWriter {
    byte[] _bytes = new byte[1024];
    int _length;

    // The bytes are good until the next call.
    public Span<byte> Write(IWritable message) {
      _length = 0;
      message.WriteFields(this);
      return _bytes.AsSpan(0, _length);
    }

    // A field is its key and then one of the values below.
    public WireWriter Key(int number, WireType type) {
      UInt64((ulong)number << 3 | (uint)type);
      return this;
    }

    public void Bool(bool value) => UInt64(value ? 1UL : 0);
    public void Int32(int value) => Int64(value);
    public void Int64(long value) => UInt64(unchecked((ulong)value));
    public void SInt64(long value) => Int64(value << 1 ^ value >> 63);
    public void UInt32(uint value) => UInt64(value);

    public void UInt64(ulong value) {
      for (; value >= 0x80; value >>= 7) Append(1)[0] = (byte)(value & 0x7f | 0x80);
      Append(1)[0] = (byte)value;
    }

    public void Float(float value) =>
        BinaryPrimitives.WriteInt32LittleEndian(Append(4), BitConverter.SingleToInt32Bits(value));

    public void Double(double value) =>
        BinaryPrimitives.WriteInt64LittleEndian(Append(8), BitConverter.DoubleToInt64Bits(value));

    public void String(string text) {
      int size = Encoding.UTF8.GetByteCount(text);
      Int32(size);
      Encoding.UTF8.GetBytes(text.AsSpan(), Append(size));
    }

    public void Bytes(ReadOnlyMemory<byte> bytes) {
      Int32(bytes.Length);
      bytes.Span.CopyTo(Append(bytes.Length));
    }

    public void Message(IWritable message) {
      int start = _length;
      message.WriteFields(this);
      InsertSize(start);
    }

    // A whole field, with its key: a list's numbers, packed into one value.
    public void Numbers<T>(int number, List<T> list, Action<WireWriter, T> write) {
      if (list.Count == 0) return;
      Key(number, WireType.Sized);
      int start = _length;
      foreach (T item in list) write(this, item);
      InsertSize(start);
    }

    // A value's size goes before it, but is known only once the value is written.
    void InsertSize(int start) {
      int size = _length - start;
      Int32(size);  // at the end, to make room for it
      int end = _length;
      Buffer.BlockCopy(_bytes, start, _bytes, end - size, size);
      _length = start;
      Int32(size);
      _length = end;
    }

    Span<byte> Append(int count) {
      _length += count;
      if (_length > _bytes.Length) Array.Resize(ref _bytes, 2 * _length);
      return _bytes.AsSpan(_length - count, count);
    }
  }
}
