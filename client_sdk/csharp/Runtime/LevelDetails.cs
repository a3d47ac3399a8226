#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  /// <summary>What a triangle stops: smoke stops only Sight, and glass only the Camera.</summary>
  public enum Blocks { Both, Sight, Camera }

  /// <summary>A box along the axes, by two opposite corners.</summary>
  public struct LevelVolume {
    public Vec3 Corner, Opposite;

    public LevelVolume(Vec3 corner, Vec3 opposite) => (Corner, Opposite) = (corner, opposite);
  }

  /// <summary>What a level has beside solid walls.</summary>
  public sealed class LevelDetails {
    /// <summary>One for each triangle, or empty if all block both.</summary>
    public IReadOnlyList<Blocks> Blocks { get; set; } = Array.Empty<Blocks>();
    /// <summary>If there are any, cameras stay inside one of them. At most 64.</summary>
    public IReadOnlyList<LevelVolume> KeepIn { get; set; } = Array.Empty<LevelVolume>();
    /// <summary>Cameras stay out of these. At most 64.</summary>
    public IReadOnlyList<LevelVolume> KeepOut { get; set; } = Array.Empty<LevelVolume>();
  }
}
