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
      public Command? Spawn;
      public EntityTransform? Transform;  // null before its first snapshot
    }

    sealed class KnownFeed {
      public Command? Open, Subscribe, Retarget;
    }

    readonly Dictionary<ulong, KnownEntity> _entities = new();
    readonly Dictionary<string, KnownFeed> _feeds = new();
    readonly List<Command> _edits = new();  // of the config, in order
    readonly List<LevelPart> _level = new();
    GameTime _time;
    bool _paused;

    public void Note(Outgoing message) {
      if (message is Snapshot snapshot) {
        NoteSnapshot(snapshot);
      } else if (message is LevelPart part) {
        if (part.Index == 0) _level.Clear();
        _level.Add(part);
      } else if (message is Command command) {
        NoteCommand(command);
      }
    }

    // Messages that bring a new session or connection to the same state.
    public List<Outgoing> Restore(string role) {
      var messages = new List<Outgoing?>();
      // An operator's edits belong to the session, where others may have changed them since.
      if (role == Roles.Publisher) messages.AddRange(_edits);
      messages.AddRange(_level);
      messages.AddRange(_entities.Values.Select(entity => entity.Spawn?.Untimed()));
      List<Snapshot> poses = Poses();
      messages.AddRange(poses);
      if (_paused && poses.Count > 0) messages.Add(new Command("pause"));
      foreach (KnownFeed feed in _feeds.Values) {
        messages.AddRange(new[] { feed.Open, feed.Subscribe, feed.Retarget });
      }
      return messages.OfType<Outgoing>().ToList();
    }

    // The last pose of every entity, in one snapshot or two.
    public List<Snapshot> Poses() {
      var snapshots = new List<Snapshot> { new(), new() };
      foreach (Snapshot snapshot in snapshots) snapshot.Reset(_time, _time);
      foreach (KnownEntity entity in _entities.Values) {
        if (entity.Transform is not {} last) continue;
        snapshots[last.Rotation.HasValue ? 1 : 0].Transforms.Add(last);
      }
      snapshots.RemoveAll(snapshot => snapshot.Transforms.Count == 0);
      if (snapshots.Count == 2) snapshots[0].CompleteThrough -= GameTime.FromMicroseconds(1);
      return snapshots;
    }

    void NoteSnapshot(Snapshot snapshot) {
      _time = snapshot.Time;
      foreach (EntityTransform sent in snapshot.Transforms) {
        if (IsUsable(sent) && _entities.TryGetValue(sent.Id, out KnownEntity? entity)) {
          entity.Transform = new EntityTransform(sent.Id, sent.Position, sent.Rotation);
        }
      }
    }

    // One pose that the server refuses would take every other restored pose with it.
    static bool IsUsable(in EntityTransform sent) {
      Quat q = sent.Rotation ?? Quat.Identity;
      double size = q.X * q.X + q.Y * q.Y + q.Z * q.Z + q.W * q.W;
      Vec3 p = sent.Position;
      return size is > 0 and < float.MaxValue &&
             Math.Max(Math.Abs(p.X), Math.Max(Math.Abs(p.Y), Math.Abs(p.Z))) <= FurthestCoordinate;
    }

    void NoteCommand(Command command) {
      switch (command.Kind) {
        case "spawn": Entity(command.Body.Count("id")).Spawn = command; break;
        case "despawn": _entities.Remove(command.Body.Count("id")); break;
        case "shift_origin": Shift(command.Body.Point("offset") ?? default); break;
        case "pause" or "resume" or "start_epoch": _paused = command.Kind == "pause"; break;
        case "set_config" or "put_camera" or "remove_camera" or "retarget":
          NoteEdit(command.Untimed());
          break;
        case "subscribe": Feed(command.Body.Text("feed")).Subscribe = command; break;
        case "open_camera":
          KnownFeed feed = Feed(command.Body.Text("name"));
          (feed.Open, feed.Retarget) = (command, null);
          break;
        case "unsubscribe": _feeds.Remove(command.Body.Text("feed")); break;
        case "close_camera": _feeds.Remove(command.Body.Text("name")); break;
      }
    }

    void NoteEdit(Command command) {
      if (command.Kind == "set_config") _edits.Clear();
      if (command.Kind == "retarget") {
        string camera = command.Body.Text("camera");
        if (_feeds.TryGetValue(camera, out KnownFeed? feed) && feed.Open != null) {
          feed.Retarget = command;
          return;
        }
        _edits.RemoveAll(edit => edit.Kind == "retarget" && edit.Body.Text("camera") == camera);
      }
      if (_edits.Count == MostEdits) _edits.RemoveAt(_edits[0].Kind == "set_config" ? 1 : 0);
      _edits.Add(command);
    }

    void Shift(Vec3 offset) {
      foreach (LevelPart part in _level) part.Shift(offset);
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
