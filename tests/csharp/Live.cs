using System.Collections.Generic;
using System.Linq;

namespace Camdirector.Tests {
  // Shorthands for tests against a real server.
  static class Live {
    public static GameTime Step(double step) => GameTime.FromSeconds(step / 60);

    public static Options At(string server, Axes axes = Axes.Session) =>
        new() { Server = server, Session = "s", Axes = axes };

    // Its session is unpaced, and has a camera named main and entity 1.
    public static Publisher Game(string server, string camera = "follow = {}") {
      var game = new Publisher(At(server), new PublisherOptions {
        Config = "[[cameras]]\nname = 'main'\n" + camera, Unpaced = true,
      });
      game.Spawn(1, new EntityInfo { Name = "car" });
      return game.Flushed();
    }

    // Sends steps `from` to before `to`, with entity 1 at x = step.
    public static void Drive(this Publisher game, int from, int to) {
      for (int step = from; step < to; ++step) {
        game.Snapshot(Step(step), new[] { new EntityTransform(1, new(step, 0, 0), Quat.Identity) });
      }
    }

    // The same, with the step as one byte of game data before each, and a key on every tenth.
    public static void DriveWithData(this Publisher game, int from, int to) {
      var reused = new byte[1];
      for (int step = from; step < to; ++step) {
        reused[0] = (byte)step;
        game.SendGameData(Step(step), reused, key: step % 10 == 0);
        game.Drive(step, step + 1);
      }
    }

    public static T Flushed<T>(this T client) where T : Connection {
      Check.That(client.Flush(Check.Patience), client.Status.Reason);
      return client;
    }

    public static void Becomes(this Connection client, LinkState state) =>
        Check.Eventually(() => client.Status.State == state);

    // Polls until the newest frame shows a step, and returns all that came.
    public static Updates Reach(this Spectator spectator, int step) {
      var seen = new Updates();
      Check.Eventually(() => {
        Updates updates = spectator.Poll();
        seen.Frames.AddRange(updates.Frames);
        seen.Events.AddRange(updates.Events);
        seen.Replies.AddRange(updates.Replies);
        seen.Plans.AddRange(updates.Plans);
        seen.LevelChanged |= updates.LevelChanged;
        return seen.Frames.Count > 0 && seen.Frames[^1].Time == Step(step);
      }, () => $"{seen.Frames.Count} frames came, to tick {seen.Frames.LastOrDefault().Tick}; " +
               $"the link is {spectator.Status.State} {spectator.Status.Reason}");
      return seen;
    }

    // Polls until each of the feeds has had a frame of that step.
    public static void ReachOnAll(this Spectator spectator, int step, string[] feeds) {
      var behind = feeds.ToHashSet();
      Check.Eventually(() => {
        behind.ExceptWith(spectator.Poll().Frames.Where(frame => frame.Time == Step(step))
                              .Select(frame => frame.Feed));
        return behind.Count == 0;
      });
    }

    public static Reply NextError(this Publisher game) {
      var errors = new List<Reply>();
      Check.Eventually(() => {
        errors.AddRange(game.Poll().Where(reply => reply.Kind == ReplyKind.Error));
        return errors.Count > 0;
      });
      return errors.Single();
    }

    public static Vec3[] Points(this Level level) => Enumerable.Range(0, level.Corners.Count / 3)
        .Select(i => new Vec3(level.Corners[3 * i], level.Corners[3 * i + 1],
                              level.Corners[3 * i + 2]) + level.Place).ToArray();
  }
}
