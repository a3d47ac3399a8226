#nullable enable
using System;
using UnityEngine;
using UnityEngine.Events;

namespace Camdirector.Unity {
  /// <summary>
  /// Drives this camera from a feed. Give it a Clock that says which game time the world is drawn
  /// at; with none, it plays just behind the newest pose.
  /// </summary>
  [AddComponentMenu("camdirector/Feed Camera"), DisallowMultipleComponent]
  [RequireComponent(typeof(Camera))]
  [DefaultExecutionOrder(10001)]  // after the scripts that move things
  public sealed class FeedCamera : SessionBehaviour {
    [Tooltip("The name of an output or a camera. It may change during play.")]
    public string Feed = "program";

    [Tooltip("An http:// or https:// address to read segments from, in place of Server.")]
    public string Segments = "";

    [Tooltip("Crew and operators watch without the public delay.")]
    public SpectatorRole Role = SpectatorRole.Spectator;

    [Tooltip("What comes with the poses. Entities or GameData is for drawing from this stream.")]
    public Extras Extras = Extras.None;

    [Tooltip("Poses a second, 1 to 240, or 0 for one a tick. Fewer save traffic and add delay.")]
    public double MaxRate;

    [Tooltip("Seconds that poses may wait to share a write, 0 to 0.5. It adds as much delay.")]
    public double Batch;

    [Tooltip("Each batch comes compressed. It needs a Batch.")]
    public bool Packed;

    [Tooltip("Keeps the followed PublishedEntity where the shot has it, despite clock error.")]
    public bool UsesAnchors = true;

    [Tooltip("Turns off the renderers of a PublishedEntity whose eyes it is in, for all cameras.")]
    public bool HidesEntity = true;

    [Tooltip("For resetting motion blur and temporal anti-aliasing.")]
    public UnityEvent OnCut = new();

    static readonly Locator Locate = id => PublishedEntity.Find(id)?.transform.position.ToVec3();

    readonly HiddenEntity _hidden = new();
    Spectator? _client;
    Camera? _camera;
    string? _subscribedFeed;
    (Extras, double, double, bool) _subscribedOptions;
    bool _hasShownFeed;

    /// <summary>Each game frame, with what has arrived.</summary>
    public event Action<Updates>? Polled;

    /// <summary>Each game frame, once the camera has this sample's pose.</summary>
    public event Action<Frame>? Placed;

    /// <summary>
    /// Each item of game data as it falls due, once and in order, before Placed. It needs GameData
    /// in Extras.
    /// </summary>
    public event Action<AiredGameData>? GameDataDue;

    /// <summary>With the new label, after the old epoch's game data and before the new's.</summary>
    public event Action<string>? EpochLabelChanged;

    /// <summary>The label of the epoch that is shown, such as the map's name, or empty.</summary>
    public string EpochLabel { get; private set; } = "";

    /// <summary>For private cameras, steering and entities. This component polls it.</summary>
    public Spectator Client => _client ??= Role == SpectatorRole.Operator
        ? new Operator(NewWatchingOptions()) : new Spectator(NewWatchingOptions(), Role);

    // Under a delay, or when drawn from our stream, the scene's entities are not the feed's.
    // Segments are late even in a session with no delay.
    bool SceneIsAtTheFeedsTime =>
        (Extras & (Extras.Entities | Extras.GameData)) == 0 &&
        (Clock != null || (string.IsNullOrEmpty(Segments) && Client.Info is { Delay: 0 }));

    (Extras, double, double, bool) WantedOptions => (Extras, MaxRate, Batch, Packed);

    void OnEnable() => _camera = GetComponent<Camera>();

    void LateUpdate() {
      if (Feed != _subscribedFeed || !_subscribedOptions.Equals(WantedOptions)) Resubscribe();
      LinkStatus status = Client.Status;
      Updates updates = Client.Poll();
      Report(status, updates.Replies);
      if (_client != null) Polled?.Invoke(updates);
      if (_client != null && _camera != null) Place(_client, _camera);  // a handler may disable it
    }

    void OnDisable() {
      _hidden.Hide(null);
      _client?.Dispose();
      (_client, _subscribedFeed) = (null, null);
    }

    Options NewWatchingOptions() {
      Options options = NewOptions();
      options.Segments = Segments;
      return options;
    }

    void Resubscribe() {
      if (Feed != _subscribedFeed) {
        if (_subscribedFeed != null) Client.Unsubscribe(_subscribedFeed);
        _hasShownFeed = false;
      }
      Client.Subscribe(Feed, Extras, MaxRate, Batch, Packed);
      (_subscribedFeed, _subscribedOptions) = (Feed, WantedOptions);
    }

    void Place(Spectator client, Camera view) {
      Locator? locate = UsesAnchors && SceneIsAtTheFeedsTime ? Locate : null;
      Frame? sample = Clock != null ? client.Sample(Feed, GameTime.FromSeconds(Clock()), locate)
                                    : client.SampleNow(Feed, locate);
      if (sample is not {} shot) return;
      shot.Cut |= !_hasShownFeed;
      _hasShownFeed = true;
      shot.Pose.ApplyTo(view);
      foreach (AiredGameData data in shot.GameData) {
        // A sample may start with what was left of the epoch before.
        if (data.Epoch == shot.Epoch) ShowLabel(shot.EpochLabel);
        GameDataDue?.Invoke(data);
      }
      ShowLabel(shot.EpochLabel);
      // After the game data, which may have made the entity, or disabled this component.
      _hidden.Hide(HidesEntity && isActiveAndEnabled ? PublishedEntity.Find(shot.Hidden) : null);
      Placed?.Invoke(shot);
      if (shot.Cut) OnCut.Invoke();
    }

    void ShowLabel(string label) {
      if (label == EpochLabel) return;
      EpochLabel = label;
      EpochLabelChanged?.Invoke(label);
    }
  }
}
