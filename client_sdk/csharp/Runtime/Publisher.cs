#nullable enable
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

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
    readonly Snapshot _plain = new(), _rotated = new();
    GameTime? _lastTime, _lastComplete;

    public Publisher(Options options, PublisherOptions? publishing = null)
        : base(options, publishing is { Peer: true } ? Roles.Peer : Roles.Publisher,
               Hello(publishing ?? new())) {}

    /// <summary>With OwnClock: game time minus this client's, as of the last Poll.</summary>
    public GameTime? ClockOffset { get; private set; }

    /// <summary>Describes or changes an entity. It is present from its first snapshot.</summary>
    public void Spawn(ulong id, EntityInfo info, GameTime? time = null) =>
        Link.Send(new Command("spawn") {
          { "id", id }, { "name", info.Name }, { "tags", info.Tags }, { "radius", info.Radius },
          { "weight", info.Weight }, { "box", info.Box }, { "time_us", time },
        });

    /// <summary><paramref name="lastPresent"/> defaults to the last snapshot's time.</summary>
    public void Despawn(ulong id, GameTime? lastPresent = null) =>
        Link.Send(new Command("despawn") { { "id", id }, { "time_us", lastPresent } });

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
        (transform.Rotation.HasValue ? _rotated : _plain).Transforms.Add(transform);
      }
      bool anyRotated = _rotated.Transforms.Count > 0;
      if (anyRotated && _plain.Transforms.Count > 0) {
        _plain.CompleteThrough =
            GameTime.Min(complete, _lastComplete ?? time - GameTime.FromMicroseconds(1));
        Link.Send(_plain);
      }
      Link.Send(anyRotated ? _rotated : _plain);
      (_lastTime, _lastComplete) = (time, complete);
    }

    public void Send(GameEvent happened) => Link.Send(new Command("event") {
      { "time_us", happened.Time }, { "kind", happened.Kind }, { "subject", happened.Subject },
      { "object", happened.Object }, { "importance", happened.Importance },
      { "position", happened.Position },
    });

    /// <summary>
    /// From <paramref name="time"/> on, every position is the old one plus
    /// <paramref name="offset"/>. Call it before that snapshot.
    /// </summary>
    public ulong ShiftOrigin(GameTime time, Vec3 offset) =>
        Link.Send(new Command("shift_origin") { { "time_us", time }, { "offset", offset } });

    public ulong Pause() => Link.Send(new Command("pause"));

    /// <summary>Give the time if the game's clock ran on through the pause.</summary>
    public ulong Resume(GameTime? time = null) =>
        Link.Send(new Command("resume") { { "time_us", time } });

    /// <summary>A new map, a seek or a restart. The epoch starts at the next snapshot.</summary>
    public ulong StartEpoch() {
      // Commands until the next snapshot air with the new epoch's first step.
      if (_lastTime.HasValue) _lastTime = BeforeAnySnapshot;
      _lastComplete = null;
      return Link.Send(new Command("start_epoch"));
    }

    /// <summary>The match is over. The delayed feed still plays out.</summary>
    public ulong End() => Link.Send(new Command("end"));

    public ulong SetConfig(string toml) =>
        Link.Send(new Command("set_config") { { "toml", toml } });

    /// <summary>
    /// Replaces the level from the next snapshot on; with no triangles there is none.
    /// <paramref name="triangles"/> has three indices into <paramref name="vertices"/> for each.
    /// It copies the mesh, so call it as a map loads.
    /// </summary>
    public ulong SetLevel(IReadOnlyList<Vec3> vertices, IReadOnlyList<int> triangles) {
      if (LevelPart.FaultIn(vertices.Count, triangles) is {} fault) return Link.Refuse(fault);
      ulong request = 0;
      foreach (LevelPart part in LevelPart.Split(vertices, triangles)) request = Link.Send(part);
      return request;
    }

    /// <summary>
    /// Adds or replaces a camera; <paramref name="toml"/> holds its keys. Like RemoveCamera,
    /// Retarget and Snap, it takes effect and is answered when the last snapshot comes to air.
    /// </summary>
    public ulong PutCamera(string toml) => SendAtLastSnapshot(Command.PutCamera(toml));

    public ulong RemoveCamera(string camera) => SendAtLastSnapshot(Command.RemoveCamera(camera));

    public ulong Retarget(string camera, Targets targets) =>
        SendAtLastSnapshot(Command.Retarget(camera, targets));

    /// <summary>Puts a camera, or with no name every camera, at its goal with a cut.</summary>
    public ulong Snap(string camera = "") => SendAtLastSnapshot(Command.Snap(camera));

    /// <summary>
    /// Answers, errors and warnings since the last call, in a list that the next call reuses. Call
    /// it once a game frame.
    /// </summary>
    public List<Reply> Poll() {
      _replies.Clear();
      foreach (Received received in Link.TakeReceived()) {
        if (Decode.ReplyIn(received) is {} reply) _replies.Add(reply);
        if (received.Kind == "clock_offset") ClockOffset = received.Body.Time("offset_us");
      }
      return _replies;
    }

    ulong SendAtLastSnapshot(Command command) {
      command.AtTime = _lastTime;
      return Link.Send(command);
    }

    static JObject Hello(PublisherOptions publishing) {
      var hello = new JObject {
        ["name"] = publishing.Name, ["own_clock"] = publishing.OwnClock,
        ["flags_teleports"] = publishing.FlagsTeleports, ["unpaced"] = publishing.Unpaced,
      };
      if (publishing.Speed != 1) hello["speed"] = publishing.Speed;
      if (!string.IsNullOrEmpty(publishing.Config)) {
        hello["config"] = new JObject { ["toml"] = publishing.Config };
      }
      return hello;
    }
  }
}
