#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  public sealed class PublisherOptions {
    /// <summary>A restarted game with this name takes its entities back.</summary>
    public string Name { get; set; } = "";
    /// <summary>TOML, used if this publisher starts the session.</summary>
    public string Config { get; set; } = "";
    /// <summary>A game client: it only streams its own entities and events.</summary>
    public bool Peer { get; set; }
    /// <summary>Its times are not the game's; the server estimates the offset.</summary>
    public bool OwnClock { get; set; }
    /// <summary>It flags every teleport, so the server guesses none.</summary>
    public bool FlagsTeleports { get; set; }
    /// <summary>Game seconds a real second.</summary>
    public double Speed { get; set; } = 1;
    /// <summary>For tests: the session runs as fast as its data arrives.</summary>
    public bool Unpaced { get; set; }
  }

  /// <summary>
  /// Streams a game into a session. What is sent while the link is down is kept and sent later.
  /// </summary>
  public sealed class Publisher : Connection {
    static readonly GameTime BeforeAnySnapshot = GameTime.FromSeconds(-3e9);

    readonly List<Reply> _replies = new();
    readonly Proto.Snapshot _plain = new(), _rotated = new();
    readonly Proto.GameData _gameData = new();
    byte[] _gameBytes = Array.Empty<byte>();
    GameTime? _lastTime, _lastComplete;

    public Publisher(Options options, PublisherOptions? publishing = null)
        : base(options, Hello(publishing ?? new())) {}

    /// <summary>With OwnClock: game time minus this client's, as of the last Poll.</summary>
    public GameTime? ClockOffset { get; private set; }

    /// <summary>Describes or changes an entity. It is present from its first snapshot.</summary>
    public void Spawn(ulong id, EntityInfo info, GameTime? time = null) =>
        Link.Send(new Proto.Spawn {
          Id = id, Name = info.Name, Tags = Encode.TextsOf(info.Tags), Radius = info.Radius,
          Weight = info.Weight, Box = Encode.PointOf(info.Box), Height = info.Height,
          OriginShare = info.OriginShare, EyeHeight = info.EyeHeight, TimeUs = time?.Microseconds,
        });

    /// <summary><paramref name="lastPresent"/> defaults to the last snapshot's time.</summary>
    public void Despawn(ulong id, GameTime? lastPresent = null) =>
        Link.Send(new Proto.Despawn { Id = id, TimeUs = lastPresent?.Microseconds });

    /// <summary>
    /// An entity left out is at rest, unless <paramref name="completeThrough"/> is earlier than
    /// <paramref name="time"/>: then the server waits for it from that time on.
    /// </summary>
    public void Snapshot(GameTime time, IReadOnlyList<EntityTransform> transforms,
                         GameTime? completeThrough = null) {
      GameTime complete = completeThrough ?? time;
      _plain.Reset(time, complete);
      _rotated.Reset(time, complete);
      for (int i = 0; i < transforms.Count; ++i) {
        EntityTransform transform = transforms[i];
        (transform.Rotation.HasValue ? _rotated : _plain).Add(transform);
      }
      bool anyRotated = _rotated.Ids.Count > 0;
      if (anyRotated && _plain.Ids.Count > 0) {
        _plain.SetCompleteThrough(
            GameTime.Min(complete, _lastComplete ?? time - GameTime.FromMicroseconds(1)));
        Link.Send(_plain);
      }
      Link.Send(anyRotated ? _rotated : _plain);
      (_lastTime, _lastComplete) = (time, complete);
    }

    public void Send(GameEvent happened) => Link.Send(new Proto.Event {
      TimeUs = happened.Time.Microseconds, Kind = happened.Kind, Subject = happened.Subject,
      Object = happened.Object, Importance = happened.Importance,
      Position = Encode.PointOf(happened.Position),
    });

    /// <summary>
    /// Sends a copy of some of the game's own bytes. Call it before the snapshot of the same time.
    /// <paramref name="key"/> says that a client can start from these. Send a key first in each
    /// epoch, and then every second or two.
    /// </summary>
    public void SendGameData(GameTime time, ReadOnlySpan<byte> data, bool key) {
      if (_gameBytes.Length < data.Length) {
        _gameBytes = new byte[Math.Max(data.Length, 2 * _gameBytes.Length)];
      }
      data.CopyTo(_gameBytes);
      (_gameData.TimeUs, _gameData.Key) = (time.Microseconds, key);
      _gameData.Data = _gameBytes.AsMemory(0, data.Length);
      Link.Send(_gameData);
    }

    /// <summary>
    /// Says that some game data has been left out. Watchers restart from the next key, and the
    /// deltas before that are dropped.
    /// </summary>
    public void BreakGameData() => Link.BreakGameData();

    /// <summary>
    /// From <paramref name="time"/> on, every position is the old one plus
    /// <paramref name="offset"/>. Call it before that snapshot.
    /// </summary>
    public ulong ShiftOrigin(GameTime time, Vec3 offset) => Link.Send(
        new Proto.ShiftOrigin { TimeUs = time.Microseconds, Offset = Encode.PointOf(offset) });

    public ulong Pause() => Link.Send(new Proto.Pause());

    /// <summary>Give the time if the game's clock ran on through the pause.</summary>
    public ulong Resume(GameTime? time = null) =>
        Link.Send(new Proto.Resume { TimeUs = time?.Microseconds });

    /// <summary>A new map, a seek or a restart. The epoch starts at the next snapshot.</summary>
    public ulong StartEpoch() => StartEpoch(null);

    /// <summary>
    /// The same, with a label for its frames, such as the map's name. Before the first snapshot, it
    /// labels the first epoch. With null, an epoch keeps the label of the one before.
    /// </summary>
    public ulong StartEpoch(string? label) {
      // Commands until the next snapshot air with the new epoch's first step.
      if (_lastTime.HasValue) _lastTime = BeforeAnySnapshot;
      _lastComplete = null;
      return Link.Send(new Proto.StartEpoch { Label = label });
    }

    /// <summary>The match is over. The delayed feed still plays out.</summary>
    public ulong End() => Link.Send(new Proto.End());

    /// <summary>
    /// Takes effect on the next tick. After <see cref="StartEpoch()"/> it waits for that epoch to
    /// come to air, so a new map's cameras never film the end of the old one.
    /// </summary>
    public ulong SetConfig(string toml) => Link.Send(new Proto.SetConfig { Toml = toml });

    /// <summary>Takes effect, and is answered, when that game time comes to air.</summary>
    public ulong SetConfigAt(GameTime time, string toml) =>
        Link.Send(new Proto.SetConfig { Toml = toml }, atTime: time);

    /// <summary>
    /// Replaces the level from the next snapshot on; with no triangles there is none.
    /// <paramref name="triangles"/> has three indices into <paramref name="vertices"/> for each.
    /// It copies the mesh, so call it as a map loads.
    /// </summary>
    public ulong SetLevel(IReadOnlyList<Vec3> vertices, IReadOnlyList<int> triangles) =>
        SetLevel(vertices, triangles, new LevelDetails());

    /// <summary>
    /// The same, with what each triangle blocks, and with volumes. A level may have volumes alone.
    /// </summary>
    public ulong SetLevel(IReadOnlyList<Vec3> vertices, IReadOnlyList<int> triangles,
                          LevelDetails details) {
      string? fault = LevelParts.FaultIn(vertices.Count, triangles, details);
      if (fault != null) return Link.Refuse(fault);
      ulong request = 0;
      foreach (Proto.SetLevel part in LevelParts.Split(vertices, triangles, details)) {
        request = Link.Send(part);
      }
      return request;
    }

    /// <summary>
    /// Adds or replaces a camera; <paramref name="toml"/> holds its keys. Like RemoveCamera,
    /// Retarget and Snap, it takes effect and is answered when the last snapshot comes to air.
    /// </summary>
    public ulong PutCamera(string toml) => SendAtLastSnapshot(new Proto.PutCamera { Toml = toml });

    public ulong RemoveCamera(string camera) =>
        SendAtLastSnapshot(new Proto.RemoveCamera { Camera = camera });

    public ulong Retarget(string camera, Targets targets) =>
        SendAtLastSnapshot(Encode.Retarget(camera, targets));

    /// <summary>Puts a camera, or with no name every camera, at its goal with a cut.</summary>
    public ulong Snap(string camera = "") => SendAtLastSnapshot(new Proto.Snap { Camera = camera });

    /// <summary>
    /// Answers, errors and warnings since the last call, in a list that the next call reuses. Call
    /// it once a game frame.
    /// </summary>
    public List<Reply> Poll() {
      _replies.Clear();
      foreach (Received received in Link.TakeReceived()) {
        if (Decode.ReplyIn(received) is {} reply) _replies.Add(reply);
        if (received.Body is Proto.ClockOffset clock) ClockOffset = Decode.TimeOf(clock.OffsetUs);
      }
      return _replies;
    }

    ulong SendAtLastSnapshot(IWritable command) => Link.Send(command, atTime: _lastTime);

    static Proto.Hello Hello(PublisherOptions publishing) => new() {
      Role = publishing.Peer ? Proto.Role.Peer : Proto.Role.Publisher, Name = publishing.Name,
      OwnClock = publishing.OwnClock, FlagsTeleports = publishing.FlagsTeleports,
      Unpaced = publishing.Unpaced, Speed = publishing.Speed != 1 ? publishing.Speed : null,
      Config = string.IsNullOrEmpty(publishing.Config) ? null : new() { Toml = publishing.Config },
    };
  }
}
