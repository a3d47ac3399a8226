using System;
using Camdirector;

namespace Example {
  // Three ways to keep a spectator's world in step with its camera. Call one on each frame, after
  // Poll. `drawnTime` is the game time at which the client draws its world, in seconds.
  public static class InStep {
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
