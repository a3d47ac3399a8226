using System;
using Camdirector;

namespace Example {
  // Your game's own code for its snapshots or packets.
  public interface IWorld {
    void Reset(string map);
    void Apply(byte[] data);
    void Draw(GameTime time, byte[]? towards);
  }

  // Four ways to keep a spectator's world in step with its camera. Call one on each frame, after
  // Poll. `drawnTime` is the game time at which the client draws its world, in seconds.
  public static class InStep {
    // The subscription needs Extras.GameData.
    public static Frame? FromGameData(Spectator spectator, IWorld world) {
      if (spectator.SampleNow("program") is not {} shot) return null;
      foreach (AiredGameData data in shot.GameData) {
        if (data.Restart) world.Reset(shot.EpochLabel);
        world.Apply(data.Data);
      }
      world.Draw(shot.ShownTime, shot.NextGameData?.Data);
      return shot;
    }

    public static Frame? Live(Spectator spectator, double drawnTime, Locator locate) =>
        spectator.Sample("program", GameTime.FromSeconds(drawnTime), locate);

    // `showWorldAt` has the game's own recording show a game time.
    public static Frame? Delayed(Spectator spectator, Action<double> showWorldAt, Locator locate) {
      if (spectator.SampleNow("program") is not {} shot) return null;
      showWorldAt((shot.Replay?.Time ?? shot.Time).Seconds);
      if (shot.Anchor is {} anchor && locate(anchor.Entity) is {} drawn) {
        View.Reanchor(ref shot, drawn);
      }
      return shot;
    }

    // The subscription needs Extras.Entities.
    public static Frame? FromTheStream(Spectator spectator, Action<Entity> draw) {
      if (spectator.SampleNow("program") is not {} shot) return null;
      foreach (Entity entity in spectator.Entities(shot)) draw(entity);
      return shot;
    }
  }
}
