#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Camdirector.Unity {
  // Colliders as triangles in world space. Walls are solid from both sides, so winding is free.
  sealed class ColliderMesh {
    const int Segments = 12;  // round a sphere or a capsule
    const int CapRings = 4;   // from a pole to the equator

    // Of a box's corners, numbered by their bits for x, y and z.
    static readonly int[] BoxTriangles = {
      0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
      2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5,
    };

    public List<Vec3> Vertices { get; } = new();
    public List<int> Triangles { get; } = new();

    // Returns why it cannot be added, if it cannot.
    public string? Add(Collider collider, int terrainCells) {
      Transform place = collider.transform;
      switch (collider) {
        case BoxCollider box: AddBox(place, box.center.ToVec3(), box.size.ToVec3()); return null;
        case SphereCollider sphere: AddSphere(place, sphere); return null;
        case CapsuleCollider capsule: AddCapsule(place, capsule); return null;
        case MeshCollider mesh when mesh.sharedMesh != null:
          if (!mesh.sharedMesh.isReadable) return "its mesh needs Read/Write turned on";
          AddMesh(place, mesh.sharedMesh.vertices, mesh.sharedMesh.triangles);
          return null;
        case TerrainCollider terrain when terrain.terrainData != null:
          AddTerrain(place.position.ToVec3(), terrain.terrainData, terrainCells);
          return null;
        default: return "it is no box, sphere, capsule, mesh or terrain";
      }
    }

    void AddMesh(Transform place, Vector3[] vertices, int[] triangles) {
      foreach (int corner in triangles) Triangles.Add(Vertices.Count + corner);
      foreach (Vector3 vertex in vertices) Vertices.Add(place.TransformPoint(vertex).ToVec3());
    }

    void AddBox(Transform place, Vec3 centre, Vec3 size) {
      var corners = new Vector3[8];
      for (int i = 0; i < corners.Length; ++i) {
        var offset = new Vec3(size.X * (i & 1), size.Y * (i >> 1 & 1), size.Z * (i >> 2));
        corners[i] = (centre - size * 0.5 + offset).ToUnity();
      }
      AddMesh(place, corners, BoxTriangles);
    }

    // Round colliders stay round under any scale.
    void AddSphere(Transform place, SphereCollider sphere) {
      double scale = Math.Max(Scale(place, 0), Math.Max(Scale(place, 1), Scale(place, 2)));
      AddRound(place, sphere.center, 1, sphere.radius * scale, 0);
    }

    void AddCapsule(Transform place, CapsuleCollider capsule) {
      int axis = capsule.direction;
      double radius = capsule.radius * Math.Max(Scale(place, axis + 1), Scale(place, axis + 2));
      double halfShaft = Math.Max(0, capsule.height * Scale(place, axis) / 2 - radius);
      AddRound(place, capsule.center, axis, radius, halfShaft);
    }

    void AddRound(Transform place, Vector3 localCentre, int axis, double radius, double halfShaft) {
      Vec3 centre = place.TransformPoint(localCentre).ToVec3();
      Vec3 along = Axis(place, axis), side = Axis(place, axis + 1), front = Axis(place, axis + 2);
      AddGrid(2 * CapRings, Segments + 1, (ring, segment) => {
        bool upper = ring < CapRings;
        double down = Math.PI / 2 * (upper ? ring : ring - 1) / (CapRings - 1);
        double round = 2 * Math.PI * segment / Segments;
        return centre + along * (radius * Math.Cos(down) + (upper ? halfShaft : -halfShaft)) +
               (side * Math.Cos(round) + front * Math.Sin(round)) * (radius * Math.Sin(down));
      });
    }

    // A terrain takes no rotation or scale from its transform.
    void AddTerrain(Vec3 corner, TerrainData data, int mostCells) {
      int samples = data.heightmapResolution, cells = Math.Min(samples - 1, mostCells);
      float[,] heights = data.GetHeights(0, 0, samples, samples);  // by z and x, 0 to 1
      Vec3 size = data.size.ToVec3();
      AddGrid(cells + 1, cells + 1, (row, column) => {
        int z = row * (samples - 1) / cells, x = column * (samples - 1) / cells;
        return corner + new Vec3(size.X * x / (samples - 1), size.Y * heights[z, x],
                                 size.Z * z / (samples - 1));
      });
    }

    void AddGrid(int rows, int columns, Func<int, int, Vec3> vertexAt) {
      for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
          int here = Vertices.Count, above = here - columns;
          Vertices.Add(vertexAt(row, column));
          if (row == 0 || column == 0) continue;
          Triangles.AddRange(new[] { above - 1, above, here, above - 1, here, here - 1 });
        }
      }
    }

    // Axes count from x, and wrap round.
    static double Scale(Transform place, int axis) => Math.Abs(place.lossyScale[axis % 3]);

    static Vec3 Axis(Transform place, int axis) => place.rotation.ToQuat() *
        new Vec3(axis % 3 == 0 ? 1 : 0, axis % 3 == 1 ? 1 : 0, axis % 3 == 2 ? 1 : 0);
  }
}
