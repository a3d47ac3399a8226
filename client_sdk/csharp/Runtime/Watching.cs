#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  /// <summary>Crew watch without the public delay, and have no private cameras.</summary>
  public enum SpectatorRole { Spectator, Crew, Operator }

  /// <summary>What comes with a feed's poses.</summary>
  [Flags]
  public enum Extras {
    None = 0,
    /// <summary>At the feed's time, for Spectator.Entities.</summary>
    Entities = 1,
    /// <summary>As they come to air.</summary>
    Events = 2,
    /// <summary>Of the output's director; for operators.</summary>
    Plan = 4,
    /// <summary>For Spectator.Level.</summary>
    Level = 8,
    /// <summary>The game's own bytes, in each sample.</summary>
    GameData = 16,
  }

  /// <summary>Sticks are -1 to 1 and lapse after 250 ms, so send them at 10 Hz or more.</summary>
  public struct Steering {
    /// <summary>Positive turns right, and looks up.</summary>
    public double LookX, LookY;
    /// <summary>Positive moves right, up and forward.</summary>
    public double MoveX, MoveY, MoveZ;
    /// <summary>Positive moves in.</summary>
    public double Zoom;
    /// <summary>Degrees, applied once, for a mouse. Positive turns right, and looks down.</summary>
    public double TurnYaw, TurnPitch;
    /// <summary>Degrees: turn to this heading, the short way, and tilt to this pitch.</summary>
    public double? Yaw, Pitch;
  }

  /// <summary>Where the game draws an entity now, if it does.</summary>
  public delegate Vec3? Locator(ulong entity);

  public sealed class SessionInfo {
    public int TickRate { get; internal set; }
    /// <summary>With each slot of a template.</summary>
    public IReadOnlyList<string> Cameras { get; internal set; } = Array.Empty<string>();
    /// <summary>"program", "preview" and others. They are feeds, as cameras are.</summary>
    public IReadOnlyList<string> Outputs { get; internal set; } = Array.Empty<string>();
    /// <summary>The outputs whose director complements "program".</summary>
    public IReadOnlyList<string> Insets { get; internal set; } = Array.Empty<string>();
    /// <summary>Seconds that this client runs behind the game.</summary>
    public double Delay { get; internal set; }
  }

  public struct PlannedShot {
    public GameTime Start;
    /// <summary>Empty for a free place.</summary>
    public string Camera;
    public ulong Subject;
    /// <summary>For people.</summary>
    public string Reason;
  }

  /// <summary>What a director means to show. One comes at each cut, and as it changes.</summary>
  public sealed class Plan {
    public string Feed { get; internal set; } = "";
    /// <summary>The first is its present one.</summary>
    public IReadOnlyList<PlannedShot> Shots { get; internal set; } = Array.Empty<PlannedShot>();
    /// <summary>Those to come.</summary>
    public IReadOnlyList<GameEvent> Events { get; internal set; } = Array.Empty<GameEvent>();
    /// <summary>An operator has taken a camera, or holds the shot.</summary>
    public bool Overruled { get; internal set; }
  }

  /// <summary>The session's walls: the triangles that block sight, from both sides.</summary>
  public sealed class Level {
    internal Level(Vec3 place, IReadOnlyList<float> corners) => (Place, Corners) = (place, corners);

    /// <summary>What Corners are measured from. Add a frame's Origin too.</summary>
    public Vec3 Place { get; }
    /// <summary>x, y, z of three corners for each triangle.</summary>
    public IReadOnlyList<float> Corners { get; }
  }

  /// <summary>What one Poll took in. The next reuses it.</summary>
  public sealed class Updates {
    public List<Frame> Frames { get; } = new();
    public List<GameEvent> Events { get; } = new();
    public List<Reply> Replies { get; } = new();
    public List<Plan> Plans { get; } = new();
    /// <summary>Spectator.Level has changed.</summary>
    public bool LevelChanged { get; internal set; }

    internal void Clear() {
      Frames.Clear();
      Events.Clear();
      Replies.Clear();
      Plans.Clear();
      LevelChanged = false;
    }
  }
}
