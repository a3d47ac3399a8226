#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace Camdirector {
  // From the SDK's public types to the generated messages, for what several calls share.
  static class Encode {
    public static Proto.Role RoleOf(SpectatorRole role) => role switch {
      SpectatorRole.Crew => Proto.Role.Crew,
      SpectatorRole.Operator => Proto.Role.Operator,
      _ => Proto.Role.Spectator,
    };

    public static Proto.Vec3? PointOf(Vec3? point) =>
        point is {} p ? new Proto.Vec3 { X = p.X, Y = p.Y, Z = p.Z } : null;

    // A game that has no nullable checks may pass nulls, which are left out.
    public static List<string> TextsOf(IReadOnlyList<string>? texts) =>
        texts?.OfType<string>().ToList() ?? new();

    public static Proto.Targets? TargetsOf(Targets? targets) => targets == null ? null : new() {
      Tags = TextsOf(targets.Tags), Names = TextsOf(targets.Names), Ids = targets.Ids.ToList(),
    };

    // Recall uses the name as a key, so it must not be null.
    public static Proto.Retarget Retarget(string? camera, Targets targets) =>
        new() { Camera = camera ?? "", Targets = TargetsOf(targets) };
  }
}
