#nullable enable
namespace Camdirector {
  // Treats a snapshot's parallel arrays as a list of transforms. All of one snapshot's transforms
  // have rotations, or none has.
  static class Snapshots {
    public static void Reset(this Proto.Snapshot snapshot, GameTime time,
                             GameTime completeThrough) {
      snapshot.TimeUs = time.Microseconds;
      snapshot.SetCompleteThrough(completeThrough);
      snapshot.Ids.Clear();
      snapshot.Positions.Clear();
      snapshot.Rotations.Clear();
      snapshot.Teleported.Clear();
    }

    // It is left out when it is the snapshot's own time, which is the default.
    public static void SetCompleteThrough(this Proto.Snapshot snapshot, GameTime time) =>
        snapshot.CompleteThroughUs =
            time.Microseconds == snapshot.TimeUs ? null : time.Microseconds;

    public static void Add(this Proto.Snapshot snapshot, in EntityTransform transform) {
      snapshot.Ids.Add(transform.Id);
      snapshot.Positions.Add(transform.Position.X);
      snapshot.Positions.Add(transform.Position.Y);
      snapshot.Positions.Add(transform.Position.Z);
      if (transform.Teleported) snapshot.Teleported.Add(transform.Id);
      if (transform.Rotation is not {} rotation) return;
      snapshot.Rotations.Add((float)rotation.X);
      snapshot.Rotations.Add((float)rotation.Y);
      snapshot.Rotations.Add((float)rotation.Z);
      snapshot.Rotations.Add((float)rotation.W);
    }

    // Without its Teleported flag.
    public static EntityTransform TransformAt(this Proto.Snapshot snapshot, int i) {
      var (p, q) = (snapshot.Positions, snapshot.Rotations);
      return new EntityTransform(
          snapshot.Ids[i], new Vec3(p[3 * i], p[3 * i + 1], p[3 * i + 2]),
          q.Count == 0 ? null : new Quat(q[4 * i], q[4 * i + 1], q[4 * i + 2], q[4 * i + 3]));
    }
  }
}
