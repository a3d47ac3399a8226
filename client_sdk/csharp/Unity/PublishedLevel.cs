#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Camdirector.Unity {
  /// <summary>
  /// Makes walls of the colliders on this object and below it, other than triggers and those of
  /// entities. The level is that of all enabled ones together, and is sent when they change.
  /// </summary>
  [AddComponentMenu("camdirector/Published Level"), DisallowMultipleComponent]
  public sealed class PublishedLevel : MonoBehaviour {
    public LayerMask Layers = ~0;

    [Tooltip("What these colliders stop: smoke stops only Sight, and glass only the Camera.")]
    public Blocks Blocks = Blocks.Both;

    [Tooltip("Boxes in world space. If there are any, cameras stay inside one of them.")]
    public Bounds[] KeepIn = Array.Empty<Bounds>();

    [Tooltip("Boxes in world space that cameras stay out of.")]
    public Bounds[] KeepOut = Array.Empty<Bounds>();

    [Tooltip("The most cells along a terrain's side. A finer terrain is thinned out.")]
    [Range(8, 512)]
    public int TerrainCells = 128;

    internal static readonly List<PublishedLevel> Enabled = new();

    internal static int Version { get; private set; }

    /// <summary>Call it after moving, adding or removing colliders, or changing a field.</summary>
    public static void Resend() => ++Version;

    // Sends the level of all the enabled ones together.
    internal static void SendAll(Publisher client) {
      var mesh = new ColliderMesh();
      var blocks = new List<Blocks>();
      foreach (PublishedLevel level in Enabled) {
        level.AddTo(mesh);
        blocks.AddRange(Enumerable.Repeat(level.Blocks, mesh.Triangles.Count / 3 - blocks.Count));
      }
      if (blocks.TrueForAll(each => each == Blocks.Both)) blocks.Clear();
      client.SetLevel(mesh.Vertices, mesh.Triangles, new LevelDetails {
        Blocks = blocks,
        KeepIn = VolumesOf(Enabled.SelectMany(level => level.KeepIn)),
        KeepOut = VolumesOf(Enabled.SelectMany(level => level.KeepOut)),
      });
    }

    // The inspector adds a box with no size, for which the server would refuse the whole level.
    static LevelVolume[] VolumesOf(IEnumerable<Bounds> boxes) => boxes
        .Where(box => box.size.x != 0 && box.size.y != 0 && box.size.z != 0)
        .Select(box => new LevelVolume(box.min.ToVec3(), box.max.ToVec3())).ToArray();

    void AddTo(ColliderMesh mesh) {
      foreach (Collider collider in GetComponentsInChildren<Collider>()) {
        bool isWall = collider.enabled && !collider.isTrigger &&
                      (Layers.value & (1 << collider.gameObject.layer)) != 0 &&
                      collider.GetComponentInParent<PublishedEntity>() == null;
        // A level inside another adds its own.
        if (!isWall || collider.GetComponentInParent<PublishedLevel>() != this) continue;
        if (mesh.Add(collider, TerrainCells) is {} fault) {
          Debug.LogWarning($"camdirector: {collider.name} is left out: {fault}", collider);
        }
      }
    }

    void OnEnable() {
      Enabled.Add(this);
      Resend();
    }

    void OnDisable() {
      Enabled.Remove(this);
      Resend();
    }
  }
}
