#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  // One `set_level` of at most 2 MB, with the vertices that its triangles use.
  sealed class LevelPart : Outgoing {
    const int CornersInAPart = 3 * 8192;

    readonly List<Vec3> _vertices = new();
    readonly List<int> _triangles = new();
    bool _more;

    public int Index { get; private set; }
    public override bool IsAnswered => !_more;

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

    public static IEnumerable<LevelPart> Split(IReadOnlyList<Vec3> vertices,
                                               IReadOnlyList<int> triangles) {
      var places = new Dictionary<int, int>();
      int next = 0;
      do {
        int end = Math.Min(next + CornersInAPart, triangles.Count);
        var part = new LevelPart { Index = next / CornersInAPart, _more = end < triangles.Count };
        for (places.Clear(); next < end; ++next) {
          int corner = triangles[next];
          if (places.TryAdd(corner, places.Count)) part._vertices.Add(vertices[corner]);
          part._triangles.Add(places[corner]);
        }
        yield return part;
      } while (next < triangles.Count);
    }

    public void Shift(Vec3 offset) {
      for (int i = 0; i < _vertices.Count; ++i) _vertices[i] += offset;
    }

    public override void Write(JsonText text) {
      text.Raw("\"set_level\":{\"part\":").Number((ulong)Index);
      text.Raw(_more ? ",\"more\":true,\"vertices\":[" : ",\"vertices\":[");
      foreach (Vec3 vertex in _vertices) text.Items(vertex);
      text.Raw("],\"triangles\":[");
      foreach (int corner in _triangles) text.Item().Number((ulong)corner);
      text.Raw("]}");
    }
  }
}
