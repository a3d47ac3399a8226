#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  // Makes a level into `set_level` messages of under 1 MB, each with the vertices that its
  // triangles use. The first has the volumes.
  static class LevelParts {
    const int CornersInAPart = 3 * 8192;

    // Why a level cannot be sent, if it cannot.
    public static string? FaultIn(int vertices, IReadOnlyList<int> triangles,
                                  LevelDetails details) {
      if (triangles.Count % 3 != 0) {
        return FormattableString.Invariant(
            $"a level needs 3 indices for each triangle, not {triangles.Count} in all");
      }
      foreach (int corner in triangles) {
        if (corner >= 0 && corner < vertices) continue;
        return FormattableString.Invariant(
            $"a triangle uses vertex {corner}, but there are {vertices}, counted from 0");
      }
      (int given, int wanted) = (details.Blocks.Count, triangles.Count / 3);
      if (given > 0 && given != wanted) {
        return FormattableString.Invariant(
            $"blocks needs a value for each of {wanted} triangles, or none, not {given}");
      }
      foreach (Blocks blocks in details.Blocks) {
        if (blocks is >= Blocks.Both and <= Blocks.Camera) continue;
        return FormattableString.Invariant($"blocks has {(int)blocks}; use Both, Sight or Camera");
      }
      return null;
    }

    public static IEnumerable<Proto.SetLevel> Split(IReadOnlyList<Vec3> vertices,
                                                    IReadOnlyList<int> triangles,
                                                    LevelDetails details) {
      var places = new Dictionary<int, int>();
      int next = 0;
      do {
        int end = Math.Min(next + CornersInAPart, triangles.Count);
        var part = new Proto.SetLevel {
          Part = (uint)(next / CornersInAPart), More = end < triangles.Count,
        };
        if (next == 0) {
          (part.KeepIn, part.KeepOut) = (NumbersOf(details.KeepIn), NumbersOf(details.KeepOut));
        }
        for (int i = next / 3; i < Math.Min(end / 3, details.Blocks.Count); ++i) {
          part.Blocks.Add((Proto.Blocks)details.Blocks[i]);
        }
        for (places.Clear(); next < end; ++next) {
          int corner = triangles[next];
          if (places.TryAdd(corner, places.Count)) Append(part.Vertices, vertices[corner]);
          part.Triangles.Add((uint)places[corner]);
        }
        yield return part;
      } while (next < triangles.Count);
    }

    public static void Shift(Proto.SetLevel part, Vec3 offset) {
      foreach (List<double> points in new[] { part.Vertices, part.KeepIn, part.KeepOut }) {
        for (int i = 0; i < points.Count; i += 3) {
          points[i] += offset.X;
          points[i + 1] += offset.Y;
          points[i + 2] += offset.Z;
        }
      }
    }

    static List<double> NumbersOf(IReadOnlyList<LevelVolume> volumes) {
      var numbers = new List<double>();
      foreach (LevelVolume volume in volumes) {
        Append(numbers, volume.Corner);
        Append(numbers, volume.Opposite);
      }
      return numbers;
    }

    static void Append(List<double> numbers, Vec3 point) {
      numbers.Add(point.X);
      numbers.Add(point.Y);
      numbers.Add(point.Z);
    }
  }
}
