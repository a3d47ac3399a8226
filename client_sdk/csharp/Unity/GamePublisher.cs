#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Camdirector.Unity {
  public enum PublishMoment { LateUpdate, FixedUpdate, Manual }

  /// <summary>
  /// Streams every PublishedEntity, PublishedEvent and PublishedLevel. Enable one, on the game
  /// server. With no Clock it stamps with Time.unscaledTimeAsDouble.
  /// </summary>
  [AddComponentMenu("camdirector/Game Publisher"), DisallowMultipleComponent]
  [DefaultExecutionOrder(10000)]  // after the scripts that move things
  public sealed class GamePublisher : SessionBehaviour {
    [Tooltip("A restarted game with this name takes its entities back. Peers do not use it.")]
    public string Name = "game";

    [Tooltip("A config file's TOML, used if this game starts the session. Empty: the server's.")]
    [TextArea(4, 30)]
    public string Config = "";

    [Tooltip("FixedUpdate suits rigidbodies that are not interpolated. Manual waits for Publish.")]
    public PublishMoment Moment = PublishMoment.LateUpdate;

    [Range(1, 240)]
    public float SnapshotsPerSecond = 30;

    [Tooltip("A game client, which streams only its own entities and events.")]
    public bool Peer;

    [Tooltip("Otherwise the session ends once its reconnect_grace has passed.")]
    public bool EndsSessionWhenDisabled = true;

    static readonly TimeSpan LongestGoodbye = TimeSpan.FromMilliseconds(250);

    readonly Dictionary<ulong, EntityInfo> _described = new();
    readonly List<EntityTransform> _transforms = new();
    readonly List<GameEvent> _events = new();
    readonly List<ulong> _gone = new();
    Publisher? _client;
    double _lastTime, _nextTime;  // s
    int _levelVersion;

    /// <summary>The one that is enabled, if any.</summary>
    public static GamePublisher? Current { get; private set; }

    /// <summary>For pauses, epochs, origin shifts and cameras.</summary>
    public Publisher Client => _client ??= new Publisher(NewOptions(), new PublisherOptions {
      Name = Peer ? "" : Name, Config = Config, Peer = Peer, OwnClock = Peer && Clock == null,
    });

    double Now => Clock?.Invoke() ?? Time.unscaledTimeAsDouble;

    /// <summary>Stamps an event now. It goes out with the next snapshot.</summary>
    public void Send(GameEvent happened) {
      happened.Time = GameTime.FromSeconds(Now);
      _events.Add(happened);
    }

    /// <summary>Sends a snapshot now, unless the clock has not advanced.</summary>
    public void Publish() {
      double now = Now;
      // Further back than this is a new epoch.
      if (now <= _lastTime && now > _lastTime - 1) return;
      _lastTime = now;
      if (!Peer && _levelVersion != PublishedLevel.Version) SendLevel();
      CollectEntities();
      foreach (GameEvent happened in _events) Client.Send(happened);
      _events.Clear();
      DespawnTheGone();
      Client.Snapshot(GameTime.FromSeconds(now), _transforms);
    }

    void OnEnable() {
      Current = this;
      _lastTime = _nextTime = double.NegativeInfinity;
      _levelVersion = PublishedLevel.Enabled.Count > 0 ? -1 : PublishedLevel.Version;
    }

    void FixedUpdate() => PublishIfDue(PublishMoment.FixedUpdate);

    void LateUpdate() {
      PublishIfDue(PublishMoment.LateUpdate);
      Report(Client.Status, Client.Poll());
    }

    void OnDisable() {
      if (Current == this) Current = null;
      if (_client is { Status: { State: LinkState.Connected } }) {
        foreach (GameEvent happened in _events) _client.Send(happened);
        if (EndsSessionWhenDisabled && !Peer) _client.End();
        else foreach (ulong id in _described.Keys) _client.Despawn(id);
        _client.Flush(LongestGoodbye);
      }
      _client?.Dispose();
      _client = null;
      _described.Clear();
      _events.Clear();
    }

    void PublishIfDue(PublishMoment moment) {
      if (moment != Moment) return;
      double now = Now, interval = 1.0 / SnapshotsPerSecond;
      if (now < _nextTime && now >= _lastTime) return;
      _nextTime = now < _lastTime ? now : Math.Max(_nextTime + interval, now + interval / 2);
      Publish();
    }

    void CollectEntities() {
      _transforms.Clear();
      foreach ((ulong id, PublishedEntity entity) in PublishedEntity.Enabled) {
        if (!entity.Publishes) continue;
        if (!_described.TryGetValue(id, out EntityInfo? told) || told != entity.Info) {
          Client.Spawn(id, _described[id] = entity.Info);
        }
        _transforms.Add(entity.TakeTransform());
      }
    }

    void DespawnTheGone() {
      _gone.Clear();
      foreach (ulong id in _described.Keys) {
        if (PublishedEntity.Find(id) is not { Publishes: true }) _gone.Add(id);
      }
      foreach (ulong id in _gone) {
        _described.Remove(id);
        Client.Despawn(id);
      }
    }

    void SendLevel() {
      _levelVersion = PublishedLevel.Version;
      var mesh = new ColliderMesh();
      foreach (PublishedLevel level in PublishedLevel.Enabled) level.AddTo(mesh);
      Client.SetLevel(mesh.Vertices, mesh.Triangles);
    }
  }
}
