#nullable enable
namespace Camdirector {
  // The sum of the game's origin shifts, as of one frame.
  struct Origin {
    public Vec3 Offset;
    public GameTime? Since;  // of the latest shift

    // The offset that holds at a time between two frames.
    public static Vec3 Between(in Origin earlier, in Origin later, GameTime time) =>
        time < later.Since ? earlier.Offset : later.Offset;
  }
}
