#nullable enable
using System.Collections.Generic;

namespace Camdirector {
  /// <summary>
  /// Watches feeds of a session, and steers cameras of its own. It may connect before the session
  /// starts; its requests are then answered at the start.
  /// </summary>
  public class Spectator : Connection {
    readonly Feeds _feeds = new();
    readonly Updates _updates = new();
    readonly List<Entity> _entities = new();
    readonly Proto.Steer _steer = new() { Number = Link.RandomNumber() << 32 };

    public Spectator(Options options, SpectatorRole role = SpectatorRole.Spectator)
        : base(options, new Proto.Hello { Role = Encode.RoleOf(role) }) {}

    /// <summary>Null until the session is on air.</summary>
    public SessionInfo? Info => _feeds.Info;

    /// <summary>With Extras.Level, the last that has arrived whole; null for none.</summary>
    public Level? Level => _feeds.Level;

    /// <summary>
    /// Starts a feed, or changes its options. <paramref name="maxRate"/> is in poses a second of
    /// game time, 1 to 240, or 0 for one a tick. <paramref name="batch"/> is the seconds that
    /// frames may wait to share a write, 0 to 0.5. With <paramref name="packed"/>, which needs a
    /// batch, each batch comes compressed. Segments ignore all three.
    /// </summary>
    public ulong Subscribe(string feed, Extras extras = Extras.None, double maxRate = 0,
                           double batch = 0, bool packed = false) {
      // Segments are played out a tick at a time, with every pose.
      if (Link.Player != null) maxRate = batch = 0;
      Feeds.Feed kept = _feeds.Add(feed);
      ulong request = Link.Send(new Proto.Subscribe {
        Feed = feed, Entities = extras.HasFlag(Extras.Entities),
        Events = extras.HasFlag(Extras.Events), Plan = extras.HasFlag(Extras.Plan),
        Level = extras.HasFlag(Extras.Level), GameData = extras.HasFlag(Extras.GameData),
        MaxRate = maxRate, Batch = batch, Packed = packed,
      });
      kept.Asked[request] = new Pace { MaxRate = maxRate, Batch = batch };
      return request;
    }

    public ulong Unsubscribe(string feed) {
      _feeds.Remove(feed);
      return Link.Send(new Proto.Unsubscribe { Feed = feed });
    }

    /// <summary>
    /// Opens or changes a private camera, which is then a feed. <paramref name="toml"/> holds the
    /// keys of one camera, over those of the configured camera <paramref name="copyOf"/>.
    /// </summary>
    public ulong OpenCamera(string name, string toml, string copyOf = "") {
      Feeds.Feed kept = _feeds.Add(name);
      kept.IsPrivate = true;
      ulong request = Link.Send(new Proto.OpenCamera { Name = name, Toml = toml, CopyOf = copyOf });
      kept.Asked[request] = null;
      return request;
    }

    public ulong CloseCamera(string name) {
      if (_feeds.Find(name) is { IsPrivate: true }) _feeds.Remove(name);
      return Link.Send(new Proto.CloseCamera { Name = name ?? "" });
    }

    /// <summary>For private cameras. An operator may name configured ones too.</summary>
    public ulong Retarget(string camera, Targets targets) =>
        Link.Send(Encode.Retarget(camera, targets));

    /// <summary>For private cameras. An operator may name configured ones too.</summary>
    public ulong Snap(string camera) => Link.Send(new Proto.Snap { Camera = camera });

    /// <summary>Turns show in the very next sample, before the server has them.</summary>
    public void Steer(string camera, in Steering steering) {
      ++_steer.Number;
      (_steer.Camera, _steer.Zoom) = (camera, steering.Zoom);
      (_steer.LookX, _steer.LookY) = (steering.LookX, steering.LookY);
      (_steer.MoveX, _steer.MoveY, _steer.MoveZ) = (steering.MoveX, steering.MoveY, steering.MoveZ);
      (_steer.TurnYaw, _steer.TurnPitch) = (steering.TurnYaw, steering.TurnPitch);
      (_steer.Yaw, _steer.Pitch) = (steering.Yaw, steering.Pitch);
      bool sent = Link.Send(_steer) != 0;
      if (!sent || (steering.TurnYaw == 0 && steering.TurnPitch == 0)) return;
      _feeds.AddTurn(camera, _steer.Number, steering.TurnYaw, steering.TurnPitch);
    }

    /// <summary>
    /// Holds every feed where it is, or goes on from there. Without Options.Segments it gives an
    /// error reply.
    /// </summary>
    public void PausePlayback(bool paused) => PlayerOrRefuse()?.Pause(paused);

    /// <summary>
    /// Plays from about so far before the live picture, within the replay window. 0 is live.
    /// Without Options.Segments it gives an error reply.
    /// </summary>
    public void PlayFrom(double secondsAgo) {
      if (double.IsFinite(secondsAgo) && secondsAgo >= 0) PlayerOrRefuse()?.PlayFrom(secondsAgo);
      else Link.Refuse("the seconds to go back must be 0 or more");
    }

    /// <summary>Takes in what has arrived. Call it once a game frame, before sampling.</summary>
    public Updates Poll() {
      _updates.Clear();
      foreach (Received received in Link.TakeReceived()) _feeds.Take(received, _updates);
      return _updates;
    }

    /// <summary>
    /// The pose at the instant that the game draws; null until the feed's first frame. With
    /// <paramref name="locate"/>, it is moved so that the followed entity is where the shot has
    /// it. It allocates nothing.
    /// </summary>
    public Frame? Sample(string feed, GameTime renderTime, Locator? locate = null) =>
        _feeds.Sample(feed, renderTime, locate);

    /// <summary>
    /// For a client with no game clock: a little behind the newest frame. All feeds play as far
    /// behind as the lowest maxRate and the connection's batch need, and far enough to have the
    /// next game data.
    /// </summary>
    public Frame? SampleNow(string feed, Locator? locate = null) =>
        _feeds.Sample(feed, null, locate);

    /// <summary>
    /// The entities at the instant of a sample, if its feed has Extras.Entities, in order of id.
    /// The next call reuses the list.
    /// </summary>
    public List<Entity> Entities(in Frame sample) {
      _entities.Clear();
      _feeds.Find(sample.Feed)?.Entities.At(sample, _entities);
      return _entities;
    }

    SegmentPlayer? PlayerOrRefuse() {
      if (Link.Player is {} player) return player;
      Link.Refuse("a stream cannot pause or go back; read segments for that");
      return null;
    }
  }
}
