#nullable enable
using System.Collections.Generic;

namespace Camdirector {
  // All of its transforms have rotations, or none has. A publisher reuses it.
  sealed class Snapshot : Outgoing {
    public GameTime Time { get; private set; }
    public GameTime CompleteThrough { get; set; }
    public List<EntityTransform> Transforms { get; } = new();

    public void Reset(GameTime time, GameTime completeThrough) {
      (Time, CompleteThrough) = (time, completeThrough);
      Transforms.Clear();
    }

    public override void Write(JsonText text) {
      text.Raw("\"snapshot\":{\"time_us\":").Number(Time);
      if (CompleteThrough != Time) text.Raw(",\"complete_through_us\":").Number(CompleteThrough);
      text.Raw(",\"ids\":[");
      foreach (EntityTransform transform in Transforms) text.Item().Number(transform.Id);
      text.Raw("],\"positions\":[");
      foreach (EntityTransform transform in Transforms) text.Items(transform.Position);
      text.Raw("],\"rotations\":[");
      foreach (EntityTransform transform in Transforms) {
        if (transform.Rotation is {} rotation) text.Items(rotation);
      }
      text.Raw("],\"teleported\":[");
      foreach (EntityTransform transform in Transforms) {
        if (transform.Teleported) text.Item().Number(transform.Id);
      }
      text.Raw("]}");
    }
  }
}
