#nullable enable
using System;
using System.Buffers.Binary;
using System.IO;
using System.IO.Compression;

namespace Camdirector {
  // Unzips one gzip member. GZipStream alone takes a file that is cut short for a whole one, so
  // the length in the trailer is checked too.
  static class GzipMember {
    public const int MostBytes = 256 << 20;  // unzipped
    const int FramingBytes = 18;             // of the header and the trailer
    const long HighestRatio = 1032;          // that deflate can reach

    // Throws InvalidDataException, with what is wrong with the bytes.
    public static byte[] Unzip(byte[] zipped) {
      if (zipped.Length < 4 || zipped[0] != 0x1f || zipped[1] != 0x8b) {
        throw new InvalidDataException("it is not in gzip");
      }
      uint size = BinaryPrimitives.ReadUInt32LittleEndian(zipped.AsSpan(zipped.Length - 4));
      if (zipped.Length < FramingBytes ||
          size > Math.Min(MostBytes, zipped.Length * HighestRatio)) {
        throw new InvalidDataException("it is cut short, or too large");
      }
      var bytes = new byte[size];
      if (FillsExactly(zipped, bytes)) return bytes;
      throw new InvalidDataException("it is cut short, or fails its checksum");
    }

    static bool FillsExactly(byte[] zipped, byte[] bytes) {
      using var stream = new GZipStream(new MemoryStream(zipped), CompressionMode.Decompress);
      try {
        for (int filled = 0, count; filled < bytes.Length; filled += count) {
          count = stream.Read(bytes, filled, bytes.Length - filled);
          if (count == 0) return false;
        }
        return stream.ReadByte() < 0;  // Reading to the end also tests the checksum.
      } catch (Exception fault) when (fault is InvalidDataException or IOException) {
        return false;  // .NET throws the first, and Mono the second.
      }
    }
  }
}
