#nullable enable
using System;
using System.Collections.Generic;

namespace Camdirector {
  public sealed class EntityInfo {
    public string Name { get; set; } = "";
    public IReadOnlyList<string> Tags { get; set; } = Array.Empty<string>();
    /// <summary>World units that a group keeps in frame round the entity.</summary>
    public double Radius { get; set; }
    /// <summary>Pull on a group; 0 leaves the entity out.</summary>
    public double Weight { get; set; } = 1;
    /// <summary>Its size along its own axes, if it is a wall that moves.</summary>
    public Vec3? Box { get; set; }
    /// <summary>World units. Without one, cameras assume a height.</summary>
    public double? Height { get; set; }
    /// <summary>
    /// Where its origin lies in Height, from 0 at the feet to 1 at the top. The server refuses any
    /// value but 0 without a Height.
    /// </summary>
    public double OriginShare { get; set; }
    /// <summary>World units from its feet to its eyes. Without one, cameras assume it.</summary>
    public double? EyeHeight { get; set; }
  }

  /// <summary>Where a publisher has one entity.</summary>
  public struct EntityTransform {
    /// <summary>Not 0, unique in the session, and reusable after despawn.</summary>
    public ulong Id;
    public Vec3 Position;
    /// <summary>Without one, the entity faces the way it moves.</summary>
    public Quat? Rotation;
    /// <summary>It jumped here, and did not travel.</summary>
    public bool Teleported;
    /// <summary>The rotation of its view, from local to world, if that is not its body's.</summary>
    public Quat? Aim;

    public EntityTransform(ulong id, Vec3 position, Quat? rotation = null,
                           bool teleported = false) =>
        (Id, Position, Rotation, Teleported, Aim) = (id, position, rotation, teleported, null);
  }

  /// <summary>An entity as a feed shows it.</summary>
  public struct Entity {
    public ulong Id;
    public EntityInfo Info;
    public Vec3 Position;
    public Quat Rotation;
  }

  public sealed class GameEvent {
    public GameTime Time { get; set; }
    /// <summary>The game's own word, such as "kill".</summary>
    public string Kind { get; set; } = "";
    /// <summary>Who did it, or 0.</summary>
    public ulong Subject { get; set; }
    /// <summary>To whom, or 0.</summary>
    public ulong Object { get; set; }
    /// <summary>0 to 1.</summary>
    public double Importance { get; set; } = 0.5;
    /// <summary>Where, if that is not where the subject is.</summary>
    public Vec3? Position { get; set; }
  }

  /// <summary>Every entity that matches any item, or every entity if there is none.</summary>
  public sealed class Targets {
    public IReadOnlyList<string> Tags { get; set; } = Array.Empty<string>();
    public IReadOnlyList<string> Names { get; set; } = Array.Empty<string>();
    public IReadOnlyList<ulong> Ids { get; set; } = Array.Empty<ulong>();
  }
}
