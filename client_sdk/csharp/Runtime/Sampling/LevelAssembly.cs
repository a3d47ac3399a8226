#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;

namespace Camdirector {
  // Joins `level_part` messages. The old level stands until the new one is whole.
  sealed class LevelAssembly {
    const int CornerBytes = 12;

    List<float> _corners = new();
    Vec3 _place;

    public Level? Level { get; private set; }

    // Returns whether the part was a level's last.
    public bool Add(Proto.LevelPart part) {
      Vec3 place = Decode.PointOf(part.Place) ?? default;
      if (part.Part == 0) (_corners, _place) = (new(), place);
      byte[] bytes = part.Corners;
      float Float(int at) =>
          BitConverter.Int32BitsToSingle(BinaryPrimitives.ReadInt32LittleEndian(bytes.AsSpan(at)));
      for (int at = 0; at + CornerBytes <= bytes.Length; at += CornerBytes) {
        Vec3 corner = place - _place + new Vec3(Float(at), Float(at + 4), Float(at + 8));
        _corners.Add((float)corner.X);
        _corners.Add((float)corner.Y);
        _corners.Add((float)corner.Z);
      }
      if (part.Part + 1L < part.Parts) return false;
      Level = _corners.Count > 0 ? new Level(_place, _corners) : null;
      return true;
    }
  }
}
