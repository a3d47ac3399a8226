#nullable enable
namespace Camdirector {
  // How the link treats each kind of message that a client sends.
  static class MessageKinds {
    // Whether it gets a `done` or an `error`. Other messages are answered only if refused.
    public static bool IsAnswered(this IWritable message) =>
        message is not (Proto.Snapshot or Proto.Spawn or Proto.Despawn or Proto.Event or
                        Proto.Steer or Proto.Ping or Proto.SetLevel { More: true });

    // Remembered only once accepted, so that a mistake does not replace what worked.
    public static bool IsASetting(this IWritable message) =>
        message.IsAnswered() && message is not (Proto.SetLevel or Proto.ShiftOrigin or
                                                Proto.Pause or Proto.Resume or Proto.StartEpoch);

    // Its moment has passed by the time that a link is back.
    public static bool IsUrgent(this IWritable message) =>
        message is Proto.Take or Proto.Release or Proto.Hold or Proto.Restrict or Proto.Snap or
            Proto.PutCamera or Proto.RemoveCamera or Proto.SetDirector or Proto.Replay or
            Proto.StopReplay;
  }
}
