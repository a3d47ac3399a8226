#nullable enable
namespace Camdirector {
  public enum BlendCurve { EaseInOut, Linear, EaseIn, EaseOut }

  public sealed class TakeOptions {
    public string Output { get; set; } = "program";
    /// <summary>Seconds of blend; 0 cuts; null for the config's rules.</summary>
    public double? Duration { get; set; }
    public BlendCurve Curve { get; set; } = BlendCurve.EaseInOut;
    /// <summary>It stays in force even when no operator is connected.</summary>
    public bool Lasting { get; set; }
  }

  public sealed class ReplayOptions {
    public string Output { get; set; } = "program";
    /// <summary>A configured camera or a slot; empty for the output's.</summary>
    public string Camera { get; set; } = "";
    /// <summary>Where it starts, in the epoch on air; null to go by Back.</summary>
    public GameTime? From { get; set; }
    /// <summary>Where it starts, in seconds before the time on air.</summary>
    public double Back { get; set; } = 5;
    /// <summary>Null for the time on air.</summary>
    public GameTime? To { get; set; }
    /// <summary>0.1 to 2, or 0 for a still of its start.</summary>
    public double Speed { get; set; } = 1;
    /// <summary>An entity for the camera to film, or 0 for its own targets.</summary>
    public ulong Subject { get; set; }
  }

  /// <summary>
  /// Runs the show: watches without the public delay, and switches, steers and edits the session's
  /// cameras. A command given while the link is down fails, so that it cannot surprise anyone
  /// later. No director undoes a lasting command when the operators have gone.
  /// </summary>
  public sealed class Operator : Spectator {
    public Operator(Options options) : base(options, SpectatorRole.Operator) {}

    /// <summary>Puts a camera on an output until Release. No name swaps with preview.</summary>
    public ulong Take(string camera, TakeOptions? options = null) {
      options ??= new();
      return Link.Send(new Proto.Take {
        Camera = camera, Output = options.Output, Duration = options.Duration,
        Curve = Proto.Curve.EaseInOut + (int)options.Curve,
      }, lasting: options.Lasting);
    }

    /// <summary>Keeps an output on its present shot until Release.</summary>
    public ulong Hold(string output = "program", bool lasting = false) =>
        Link.Send(new Proto.Hold { Output = output }, lasting: lasting);

    /// <summary>Narrows whom an output's director shows, until Release.</summary>
    public ulong Restrict(Targets? only, Targets? exclude = null, string output = "program",
                          bool lasting = false) =>
        Link.Send(new Proto.Restrict {
          Output = output, Only = Encode.TargetsOf(only), Exclude = Encode.TargetsOf(exclude),
        }, lasting: lasting);

    /// <summary>Gives an output back to its director, sequence or priorities.</summary>
    public ulong Release(string output = "program") =>
        Link.Send(new Proto.Release { Output = output });

    /// <summary>Turns an output's director on or off, or with null to the opposite.</summary>
    public ulong SetDirector(bool? enabled, string output = "program") =>
        Link.Send(new Proto.SetDirector { Output = output, Enabled = enabled });

    /// <summary>Plays some of the recent past on an output, which then returns to live.</summary>
    public ulong Replay(ReplayOptions options) => Link.Send(new Proto.Replay {
      Output = options.Output, Camera = options.Camera, FromUs = options.From?.Microseconds,
      Back = options.From.HasValue ? null : options.Back, ToUs = options.To?.Microseconds,
      Speed = options.Speed, Subject = options.Subject,
    });

    /// <summary>Returns an output to the live picture now.</summary>
    public ulong StopReplay(string output = "program") =>
        Link.Send(new Proto.StopReplay { Output = output });

    /// <summary>Adds a camera, or replaces the one with its name, from its keys in TOML.</summary>
    public ulong PutCamera(string toml) => Link.Send(new Proto.PutCamera { Toml = toml });

    public ulong RemoveCamera(string camera) =>
        Link.Send(new Proto.RemoveCamera { Camera = camera });
  }
}
