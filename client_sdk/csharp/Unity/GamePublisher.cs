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

    [Tooltip("The first epoch's label, such as the map's name. During play, call StartEpoch.")]
    public string EpochLabel = "";

    [Tooltip("FixedUpdate suits rigidbodies that are not interpolated. Manual waits for Publish.")]
    public PublishMoment Moment = PublishMoment.LateUpdate;

    [Range(1, 240)]
    public float SnapshotsPerSecond = 30;

    [Tooltip("A game client, which streams only its own entities and events.")]
    public bool Peer;

    [Tooltip("Otherwise the session ends once its reconnect_grace has passed.")]
    public bool EndsSessionWhenDisabled = true;

    const double KeyInterval = 1;  // s

    static readonly TimeSpan LongestGoodbye = TimeSpan.FromMilliseconds(250);

    readonly Dictionary<ulong, EntityInfo> _described = new();
    readonly List<EntityTransform> _transforms = new();
    readonly List<GameEvent> _events = new();
    readonly List<ulong> _gone = new();
    Publisher? _client;
    double _lastTime, _nextTime;  // s
    double _lastKeyTime = double.NegativeInfinity;  // s
    double? _snapshotTime;  // s, while Publishing is raised
    int _levelVersion;

    /// <summary>Just before each snapshot. Call SendGameData here to give it that time.</summary>
    public event Action? Publishing;

    /// <summary>The one that is enabled, if any.</summary>
    public static GamePublisher? Current { get; private set; }

    /// <summary>For pauses, origin shifts and cameras.</summary>
    public Publisher Client => _client ??= Connect();

    /// <summary>True until game data has a key in this epoch, and a second after each.</summary>
    public bool KeyIsDue => Now - _lastKeyTime is < 0 or >= KeyInterval;

    double Now => _snapshotTime ?? Clock?.Invoke() ?? Time.unscaledTimeAsDouble;

    /// <summary>Stamps an event now. It goes out with the next snapshot.</summary>
    public void Send(GameEvent happened) {
      happened.Time = GameTime.FromSeconds(Now);
      _events.Add(happened);
    }

    /// <summary>
    /// Sends a copy of the game's own bytes, stamped now. <paramref name="key"/> says that a client
    /// can start from them. It does nothing while this component is disabled.
    /// </summary>
    public void SendGameData(ReadOnlySpan<byte> data, bool key) {
      if (!isActiveAndEnabled) return;
      double now = Now;
      if (key) _lastKeyTime = now;
      Client.SendGameData(GameTime.FromSeconds(now), data, key);
    }

    /// <summary>
    /// Starts an epoch at the next snapshot, as for a new map. Before this component has connected,
    /// it only sets EpochLabel.
    /// </summary>
    public void StartEpoch(string label) {
      EpochLabel = label;
      if (_client == null) return;
      SendEvents(_client);  // They are stamped on the old epoch's clock.
      _client.StartEpoch(label);
      _lastTime = _nextTime = _lastKeyTime = double.NegativeInfinity;
    }

    /// <summary>Sends a snapshot now, unless the clock has not advanced.</summary>
    public void Publish() {
      double now = Now;
      // Further back than this is a new epoch.
      if (now <= _lastTime && now > _lastTime - 1) return;
      _lastTime = now;
      Publisher client = Client;
      RaisePublishing(now);
      if (_client != client) return;  // A handler has disabled this component.
      if (!Peer && _levelVersion != PublishedLevel.Version) SendLevel();
      CollectEntities();
      SendEvents(client);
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
      if (isActiveAndEnabled) Report(Client.Status, Client.Poll());  // A handler may disable it.
    }

    void OnDisable() {
      if (Current == this) Current = null;
      if (_client is { Status: { State: LinkState.Connected } }) {
        SendEvents(_client);
        if (EndsSessionWhenDisabled && !Peer) _client.End();
        else foreach (ulong id in _described.Keys) _client.Despawn(id);
        _client.Flush(LongestGoodbye);
      }
      _client?.Dispose();
      _client = null;
      _lastKeyTime = double.NegativeInfinity;
      _described.Clear();
      _events.Clear();
    }

    Publisher Connect() {
      var client = new Publisher(NewOptions(), new PublisherOptions {
        Name = Peer ? "" : Name, Config = Config, Peer = Peer, OwnClock = Peer && Clock == null,
      });
      if (!Peer && !string.IsNullOrEmpty(EpochLabel)) client.StartEpoch(EpochLabel);
      return client;
    }

    // A Clock may run on within a frame, so the handlers see it held at the snapshot's time.
    void RaisePublishing(double now) {
      _snapshotTime = now;
      try {
        Publishing?.Invoke();
      } finally {
        _snapshotTime = null;
      }
    }

    void SendEvents(Publisher client) {
      foreach (GameEvent happened in _events) client.Send(happened);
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
      PublishedLevel.SendAll(Client);
    }
  }
}
