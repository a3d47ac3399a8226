#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  // The recent entity frames of one feed, and the entities at any instant among them. They are
  // found by tick, since in a replay they move while game time may not.
  sealed class EntityTrack {
    const int MostFrames = 128;

    static readonly KeyOf<Kept> ByTick = (in Kept kept) => kept.Tick;
    static readonly KeyOf<Kept> ByEpoch = (in Kept kept) => kept.Epoch;

    struct Placed {
      public Entity Entity;  // without the origin's offset
      public ulong Stretch;
    }

    struct Kept {
      public ulong Tick;
      public uint Epoch;
      public List<Placed> Entities;  // in order of id
    }

    readonly Dictionary<ulong, EntityInfo> _infos = new();
    readonly Ring<Kept> _frames = new();
    readonly List<ulong> _ids = new();  // of the last message, in its order
    int[] _order = Array.Empty<int>();  // indices into those, in order of id

    public void AddChanges(Proto.EntityChanges changes) {
      if (changes.Reset) _infos.Clear();
      foreach (ulong id in changes.Removed) _infos.Remove(id);
      foreach (Proto.Spawn spawn in changes.Described) {
        _infos[spawn.Id] = Decode.EntityInfoOf(spawn);
      }
    }

    // `lag` is Cadence.Lag.
    public void Add(Proto.EntityFrame frame, int lag = 0) {
      if (_frames.Count > 0) {
        ref Kept newest = ref _frames[_frames.Count - 1];
        bool otherSession = frame.Tick <= newest.Tick || frame.Epoch < newest.Epoch;
        if (otherSession) _frames.Clear();
      }
      while (_frames.Count >= MostFrames + lag) _frames.RemoveFirst();
      ref Kept kept = ref _frames.Append();
      (kept.Tick, kept.Epoch) = (frame.Tick, frame.Epoch);
      kept.Entities ??= new(frame.Ids.Count);
      kept.Entities.Clear();

      var (p, q) = (frame.Positions, frame.Rotations);
      Vec3 offset = Decode.OriginOf(frame.Origin).Offset;
      int whole = Math.Min(frame.Stretches.Count, Math.Min(p.Count / 3, q.Count / 4));
      foreach (int i in OrderOf(frame.Ids)) {
        if (i >= whole || !_infos.TryGetValue(frame.Ids[i], out EntityInfo? info)) continue;
        var entity = new Entity {
          Id = frame.Ids[i], Info = info,
          Position = new Vec3(p[3 * i], p[3 * i + 1], p[3 * i + 2]) - offset,
          Rotation = new Quat(q[4 * i], q[4 * i + 1], q[4 * i + 2], q[4 * i + 3]),
        };
        kept.Entities.Add(new Placed { Entity = entity, Stretch = frame.Stretches[i] });
      }
    }

    // Call before adding a frame. A skip or a broken link can part the last one from its pose, and
    // entities must move between the same ticks as the camera.
    public void DropLastUnlessAt(ulong? poseTick) {
      if (_frames.Count > 0 && _frames[_frames.Count - 1].Tick != poseTick) _frames.RemoveLast();
    }

    // Held beyond either end of the sample's epoch, and short of a teleport.
    public void At(in Frame sample, List<Entity> entities) {
      int first = _frames.FirstAbove(sample.Epoch - 0.5, ByEpoch, 0, _frames.Count);
      int end = _frames.FirstAbove(sample.Epoch, ByEpoch, first, _frames.Count);
      if (first == end) return;
      int next = _frames.FirstAbove(sample.ExactTick, ByTick, first, end);
      Kept from = _frames[Math.Max(first, next - 1)], to = _frames[Math.Min(next, end - 1)];
      double ticks = to.Tick - from.Tick;
      double share = ticks > 0 ? (sample.ExactTick - from.Tick) / ticks : 0;

      int j = 0;
      foreach (Placed earlier in from.Entities) {
        Entity entity = earlier.Entity;
        while (j < to.Entities.Count && to.Entities[j].Entity.Id < entity.Id) ++j;
        if (j < to.Entities.Count && to.Entities[j] is var later && later.Entity.Id == entity.Id &&
            later.Stretch == earlier.Stretch) {
          entity.Position = Vec3.Lerp(entity.Position, later.Entity.Position, share);
          entity.Rotation = Quat.Slerp(entity.Rotation, later.Entity.Rotation, share);
        }
        entity.Position += sample.Origin;
        entities.Add(entity);
      }
    }

    // Sorts only when the ids have changed.
    int[] OrderOf(List<ulong> ids) {
      bool same = ids.Count == _ids.Count;
      for (int i = 0; same && i < ids.Count; ++i) same = ids[i] == _ids[i];
      if (same) return _order;
      _ids.Clear();
      _ids.AddRange(ids);
      _order = new int[ids.Count];
      for (int i = 0; i < _order.Length; ++i) _order[i] = i;
      Array.Sort(ids.ToArray(), _order);
      return _order;
    }
  }
}
