#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  // Makes a level into `set_level` messages of under 1 MB, each with the vertices that its
  // triangles use.
  static class LevelParts {
    const int CornersInAPart = 3 * 8192;

    // Why a level cannot be sent, if it cannot.
    public static string? FaultIn(int vertices, IReadOnlyList<int> triangles) {
      if (triangles.Count % 3 != 0) {
        return FormattableString.Invariant(
            $"a level needs 3 indices for each triangle, not {triangles.Count} in all");
      }
      foreach (int corner in triangles) {
        if (corner >= 0 && corner < vertices) continue;
        return FormattableString.Invariant(
            $"a triangle uses vertex {corner}, but there are {vertices}, counted from 0");
      }
      return null;
    }

    public static IEnumerable<Proto.SetLevel> Split(IReadOnlyList<Vec3> vertices,
                                                    IReadOnlyList<int> triangles) {
      var places = new Dictionary<int, int>();
      int next = 0;
      do {
        int end = Math.Min(next + CornersInAPart, triangles.Count);
        var part = new Proto.SetLevel {
          Part = (uint)(next / CornersInAPart), More = end < triangles.Count,
        };
        for (places.Clear(); next < end; ++next) {
          int corner = triangles[next];
          if (places.TryAdd(corner, places.Count)) {
            Vec3 vertex = vertices[corner];
            part.Vertices.Add(vertex.X);
            part.Vertices.Add(vertex.Y);
            part.Vertices.Add(vertex.Z);
          }
          part.Triangles.Add((uint)places[corner]);
        }
        yield return part;
      } while (next < triangles.Count);
    }

    public static void Shift(Proto.SetLevel part, Vec3 offset) {
      for (int i = 0; i < part.Vertices.Count; i += 3) {
        part.Vertices[i] += offset.X;
        part.Vertices[i + 1] += offset.Y;
        part.Vertices[i + 2] += offset.Z;
      }
    }
  }
}
