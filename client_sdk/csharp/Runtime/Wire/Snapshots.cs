#nullable enable
using System.Collections.Generic;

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
      snapshot.Aimed.Clear();
      snapshot.Aims.Clear();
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
      if (transform.Rotation is {} rotation) Append(snapshot.Rotations, rotation);
      if (transform.Aim is not {} aim) return;
      snapshot.Aimed.Add(transform.Id);
      Append(snapshot.Aims, aim);
    }

    // Without its Teleported flag. Aimed is in the order of Ids, so call it for each `i` in turn,
    // with a `nextAim` that starts at 0.
    public static EntityTransform TransformAt(this Proto.Snapshot snapshot, int i,
                                              ref int nextAim) {
      (ulong id, List<double> p) = (snapshot.Ids[i], snapshot.Positions);
      bool aims = nextAim < snapshot.Aimed.Count && snapshot.Aimed[nextAim] == id;
      return new EntityTransform(id, new Vec3(p[3 * i], p[3 * i + 1], p[3 * i + 2])) {
        Rotation = snapshot.Rotations.Count > 0 ? RotationAt(snapshot.Rotations, i) : null,
        Aim = aims ? RotationAt(snapshot.Aims, nextAim++) : null,
      };
    }

    static void Append(List<float> numbers, Quat rotation) {
      numbers.Add((float)rotation.X);
      numbers.Add((float)rotation.Y);
      numbers.Add((float)rotation.Z);
      numbers.Add((float)rotation.W);
    }

    static Quat RotationAt(List<float> q, int i) =>
        new(q[4 * i], q[4 * i + 1], q[4 * i + 2], q[4 * i + 3]);
  }
}
