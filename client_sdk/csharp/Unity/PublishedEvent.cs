#nullable enable
using UnityEngine;

namespace Camdirector.Unity {
  /// <summary>
  /// Something that can happen, for the director. Its subject is the PublishedEntity on this object
  /// or above it. Call Send from a script or a UnityEvent. With no GamePublisher, it does nothing.
  /// </summary>
  [AddComponentMenu("camdirector/Published Event")]
  public sealed class PublishedEvent : MonoBehaviour {
    [Tooltip("The game's own word, such as kill or goal.")]
    public string Kind = "kill";

    [Range(0, 1)]
    public float Importance = 0.5f;

    public void Send() => SendAgainst(null);

    /// <summary><paramref name="other"/> is the one that it was done to.</summary>
    public void SendAgainst(PublishedEntity? other) {
      if (GamePublisher.Current == null) return;
      PublishedEntity? subject = GetComponentInParent<PublishedEntity>();
      GamePublisher.Current.Send(new GameEvent {
        Kind = Kind, Importance = Importance,
        Subject = subject != null ? subject.Id : 0,
        Object = other != null ? other.Id : 0,
        Position = subject != null ? null : transform.position.ToVec3(),
      });
    }
  }
}
