#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Camdirector.Unity {
  /// <summary>
  /// Makes walls of the colliders on this object and below it, other than triggers and those of
  /// entities. The level is that of all enabled ones together, and is sent when they change.
  /// </summary>
  [AddComponentMenu("camdirector/Published Level"), DisallowMultipleComponent]
  public sealed class PublishedLevel : MonoBehaviour {
    public LayerMask Layers = ~0;

    [Tooltip("The most cells along a terrain's side. A finer terrain is thinned out.")]
    [Range(8, 512)]
    public int TerrainCells = 128;

    internal static readonly List<PublishedLevel> Enabled = new();

    internal static int Version { get; private set; }

    /// <summary>Call it after moving, adding or removing colliders.</summary>
    public static void Resend() => ++Version;

    internal void AddTo(ColliderMesh mesh) {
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
