#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Camdirector {
  // What a client has told the server that still holds, for telling a server that has forgotten.
  sealed class Recall {
    const int MostEdits = 1024;
    const double FurthestCoordinate = 1e12;

    sealed class KnownEntity {
      public Proto.Spawn? Spawn;
      public EntityTransform? Transform;  // null before its first snapshot
    }

    sealed class KnownFeed {
      public IWritable? Open, Subscribe, Retarget;
    }

    readonly Dictionary<ulong, KnownEntity> _entities = new();
    readonly Dictionary<string, KnownFeed> _feeds = new();
    readonly List<IWritable> _edits = new();  // of the config, in order
    readonly List<Proto.SetLevel> _level = new();
    GameTime _time;
    bool _paused;
    string? _epochLabel;

    public void Note(IWritable message) {
      switch (message) {
        case Proto.Snapshot snapshot: NoteSnapshot(snapshot); break;
        case Proto.SetLevel part:
          if (part.Part == 0) _level.Clear();
          _level.Add(part);
          break;
        case Proto.Spawn spawn: Entity(spawn.Id).Spawn = spawn; break;
        case Proto.Despawn despawn: _entities.Remove(despawn.Id); break;
        case Proto.ShiftOrigin shift: Shift(Decode.PointOf(shift.Offset) ?? default); break;
        case Proto.Pause or Proto.Resume or Proto.StartEpoch:
          _paused = message is Proto.Pause;
          if (message is Proto.StartEpoch { Label: {} label }) _epochLabel = label;
          break;
        case Proto.SetConfig or Proto.PutCamera or Proto.RemoveCamera or Proto.Retarget:
          NoteEdit(message);
          break;
        case Proto.Subscribe subscribe: Feed(subscribe.Feed).Subscribe = subscribe; break;
        case Proto.OpenCamera open:
          KnownFeed feed = Feed(open.Name);
          (feed.Open, feed.Retarget) = (open, null);
          break;
        case Proto.Unsubscribe unsubscribe: _feeds.Remove(unsubscribe.Feed); break;
        case Proto.CloseCamera close: _feeds.Remove(close.Name); break;
      }
    }

    // Messages that bring a new session or connection to the same state.
    public List<IWritable> Restore(Proto.Role role) {
      var messages = new List<IWritable?>();
      if (_epochLabel != null) messages.Add(new Proto.StartEpoch { Label = _epochLabel });
      // An operator's edits belong to the session, where others may have changed them since.
      if (role == Proto.Role.Publisher) messages.AddRange(_edits);
      messages.AddRange(_level);
      foreach (KnownEntity entity in _entities.Values) {
        if (entity.Spawn is not {} spawn) continue;
        spawn.TimeUs = null;  // so that it takes effect at once
        messages.Add(spawn);
      }
      List<Proto.Snapshot> poses = Poses();
      messages.AddRange(poses);
      if (_paused && poses.Count > 0) messages.Add(new Proto.Pause());
      foreach (KnownFeed feed in _feeds.Values) {
        messages.AddRange(new[] { feed.Open, feed.Subscribe, feed.Retarget });
      }
      return messages.OfType<IWritable>().ToList();
    }

    // The last pose of every entity, in one snapshot or two.
    public List<Proto.Snapshot> Poses() {
      var snapshots = new List<Proto.Snapshot> { new(), new() };
      foreach (Proto.Snapshot snapshot in snapshots) snapshot.Reset(_time, _time);
      foreach (KnownEntity entity in _entities.Values) {
        if (entity.Transform is not {} last) continue;
        snapshots[last.Rotation.HasValue ? 1 : 0].Add(last);
      }
      snapshots.RemoveAll(snapshot => snapshot.Ids.Count == 0);
      if (snapshots.Count == 2) snapshots[0].CompleteThroughUs = _time.Microseconds - 1;
      return snapshots;
    }

    void NoteSnapshot(Proto.Snapshot snapshot) {
      _time = Decode.TimeOf(snapshot.TimeUs);
      for (int i = 0, nextAim = 0; i < snapshot.Ids.Count; ++i) {
        EntityTransform sent = snapshot.TransformAt(i, ref nextAim);
        if (IsUsable(sent) && _entities.TryGetValue(sent.Id, out KnownEntity? entity)) {
          entity.Transform = sent;
        }
      }
    }

    // One pose that the server refuses would take every other restored pose with it.
    static bool IsUsable(in EntityTransform sent) {
      static bool IsARotation(Quat q) =>
          q.X * q.X + q.Y * q.Y + q.Z * q.Z + q.W * q.W is > 0 and < float.MaxValue;
      Vec3 p = sent.Position;
      return IsARotation(sent.Rotation ?? Quat.Identity) &&
             IsARotation(sent.Aim ?? Quat.Identity) &&
             Math.Max(Math.Abs(p.X), Math.Max(Math.Abs(p.Y), Math.Abs(p.Z))) <= FurthestCoordinate;
    }

    void NoteEdit(IWritable edit) {
      if (edit is Proto.SetConfig) _edits.Clear();
      if (edit is Proto.Retarget { Camera: var camera }) {
        if (_feeds.TryGetValue(camera, out KnownFeed? feed) && feed.Open != null) {
          feed.Retarget = edit;
          return;
        }
        _edits.RemoveAll(kept => kept is Proto.Retarget earlier && earlier.Camera == camera);
      }
      if (_edits.Count == MostEdits) _edits.RemoveAt(_edits[0] is Proto.SetConfig ? 1 : 0);
      _edits.Add(edit);
    }

    void Shift(Vec3 offset) {
      foreach (Proto.SetLevel part in _level) LevelParts.Shift(part, offset);
      foreach (KnownEntity entity in _entities.Values) {
        if (entity.Transform is not {} last) continue;
        last.Position += offset;
        entity.Transform = last;
      }
    }

    KnownEntity Entity(ulong id) =>
        _entities.TryGetValue(id, out KnownEntity? known) ? known : _entities[id] = new();

    KnownFeed Feed(string name) =>
        _feeds.TryGetValue(name, out KnownFeed? known) ? known : _feeds[name] = new();
  }
}
