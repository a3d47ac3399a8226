#nullable enable
namespace Camdirector {
  // How Protobuf lays out a field's value. A Sized value follows its length in bytes.
  enum WireType { Varint = 0, Fixed64 = 1, Sized = 2, Fixed32 = 5 }

  // A generated message that the server sends. It reuses its lists and inner messages for the next
  // that is read into it, so copy what you keep.
  interface IReadable {
    void ClearFields();

    // Reads the value of one field, or skips it if the schema has no such number.
    void ReadField(int number, WireReader reader);
  }

  // A generated message that a client sends.
  interface IWritable {
    void WriteFields(WireWriter writer);
  }
}
