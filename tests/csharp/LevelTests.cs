using System.Collections.Generic;
using System.Linq;
using static Camdirector.Tests.Check;

namespace Camdirector.Tests {
  // A level's details, as they are checked, split, and kept for a server that has forgotten.
  static class LevelTests {
    static readonly LevelVolume[] Box = { new(new(1, 2, 3), new(4, 5, 6)) };
    static readonly int[] Triangle = { 0, 1, 2 };

    static string Text<T>(IEnumerable<T> items) => string.Join(" ", items);

    public static void BlocksAreSplitWithTheTrianglesAndVolumesGoInTheFirstPart() {
      var blocks = new Blocks[8193];
      (blocks[8191], blocks[8192]) = (Blocks.Sight, Blocks.Camera);
      Proto.SetLevel[] parts = LevelParts.Split(
          new Vec3[3], blocks.SelectMany(_ => Triangle).ToArray(),
          new LevelDetails { Blocks = blocks, KeepOut = Box }).ToArray();
      Equal(Text(parts[0].Blocks.Skip(8190)), "Unspecified Sight");
      Equal(Text(parts[1].Blocks), "Camera");
      Equal((Text(parts[0].KeepOut), Text(parts[1].KeepOut)), ("1 2 3 4 5 6", ""));
    }

    public static void BlocksOfTheWrongNumberOrAnUnknownKindAreAFault() {
      static string? Fault(params Blocks[] blocks) =>
          LevelParts.FaultIn(3, Triangle, new LevelDetails { Blocks = blocks });
      Equal((Fault(), Fault(Blocks.Sight)), (null, null));
      Has(Fault(Blocks.Sight, Blocks.Both)!, "each of 1 triangles, or none, not 2");
      Has(Fault((Blocks)7)!, "blocks has 7");
    }

    public static void AnOriginShiftMovesTheVolumes() {
      Proto.SetLevel part = LevelParts.Split(
          new Vec3[3], Triangle, new LevelDetails { KeepIn = Box, KeepOut = Box }).Single();
      LevelParts.Shift(part, new(10, 0, 0));
      Equal((Text(part.KeepIn), Text(part.KeepOut)), ("11 2 3 14 5 6", "11 2 3 14 5 6"));
    }
  }
}
