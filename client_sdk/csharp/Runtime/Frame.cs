#nullable enable
using System;

namespace Camdirector {
  public struct Lens {
    public bool Orthographic;
    /// <summary>Degrees, vertical; unless orthographic.</summary>
    public double Fov;
    /// <summary>Half the frame's height in world units; if orthographic.</summary>
    public double OrthoSize;
    /// <summary>Width over height.</summary>
    public double Aspect;
    /// <summary>World units along the view.</summary>
    public double NearClip, FarClip, FocusDistance;
  }

  /// <summary>Ready to put on a camera of the engine that <c>Axes</c> names.</summary>
  public struct CameraPose {
    public Vec3 Position;
    public Quat Rotation;
    public Lens Lens;
    public Axes Axes;
  }

  /// <summary>The entity that a camera follows, and how much the pose depends on it.</summary>
  public struct Anchor {
    public ulong Entity;
    /// <summary>As the server had it.</summary>
    public Vec3 Position;
    /// <summary>0 to 1.</summary>
    public double PositionWeight, AimWeight;
  }

  public struct Blending {
    /// <summary>The camera being left.</summary>
    public string From;
    /// <summary>0 to 1, of the new camera.</summary>
    public double Share;
  }

  public struct Replaying {
    /// <summary>The game time shown.</summary>
    public GameTime Time;
    public GameTime From, To;
    /// <summary>1 is that of the game; 0 is a still.</summary>
    public double Speed;
  }

  /// <summary>Some of the game's own bytes, as a publisher sent them.</summary>
  public struct AiredGameData {
    public uint Epoch;
    public GameTime Time;
    /// <summary>Never reused, so it may be kept.</summary>
    public byte[] Data;
    /// <summary>A client can start from it.</summary>
    public bool Key;
    /// <summary>A key that does not follow on: forget all earlier state first.</summary>
    public bool Restart;
  }

  public enum FrameState { Live, Paused, Stale }

  /// <summary>Who chooses a switched output's shots. A camera's own feed has None.</summary>
  public enum OutputControl { None, Rules, Director, Taken, Held }

  public enum SampleMethod { Interpolated, Extrapolated, Held }

  /// <summary>A feed on one tick, or sampled between two.</summary>
  public struct Frame {
    public string Feed;
    /// <summary>In a sample, that of the frame at or before it.</summary>
    public ulong Tick;
    /// <summary>With a sample's fraction.</summary>
    public double ExactTick;
    public uint Epoch;
    /// <summary>As the publisher gave it, such as the map's name.</summary>
    public string EpochLabel;
    /// <summary>The game time on air, which is the time shown except in a replay.</summary>
    public GameTime Time;
    public CameraPose Pose;
    public uint Shot;
    /// <summary>Another shot than in the frame or sample before, skipped frames or not.</summary>
    public bool Cut;
    public FrameState State;
    public bool TargetLost;
    /// <summary>A limit keeps a target out of the safe area.</summary>
    public bool OutOfFrame;
    /// <summary>The entity filmed, or 0.</summary>
    public ulong Subject;
    public string SubjectName;
    /// <summary>On a switched output, the camera shown; empty for a free place.</summary>
    public string Camera;
    /// <summary>While the output is on its way to that camera.</summary>
    public Blending? Blending;
    public OutputControl Control;
    /// <summary>While the output shows the past.</summary>
    public Replaying? Replay;
    /// <summary>The point that the camera turns about.</summary>
    public Vec3 Pivot;
    public Anchor? Anchor;
    /// <summary>The sum of the game's origin shifts in this epoch. Add it to the level.</summary>
    public Vec3 Origin;
    /// <summary>On an inset: it shows something that its main output misses.</summary>
    public bool WorthShowing;
    /// <summary>The entity not to draw, since the camera is in its eyes, or 0.</summary>
    public ulong Hidden;
    /// <summary>In a sample: how it was made.</summary>
    public SampleMethod Method;
    /// <summary>In a sample: the time from it to the newest frame; negative past that.</summary>
    public GameTime Margin;
    /// <summary>
    /// In a sample, with Extras.GameData: all up to ShownTime that no earlier sample has had, in
    /// order. The feed's next sample reuses the array.
    /// </summary>
    public ArraySegment<AiredGameData> GameData;
    /// <summary>
    /// The one after those, to interpolate towards. A later sample has it again, with the same
    /// array of bytes, when it is due.
    /// </summary>
    public AiredGameData? NextGameData;

    /// <summary>The time to draw: that of the replay, or else the time on air.</summary>
    public readonly GameTime ShownTime => Replay?.Time ?? Time;
  }
}
