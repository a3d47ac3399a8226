#nullable enable
namespace Camdirector {
  // How the link treats each kind of message that a client sends, by what the schema says of it.
  static class MessageKinds {
    // Whether it gets a `done` or an `error`. Other messages are answered only if refused.
    public static bool IsAnswered(this IWritable message) =>
        !Proto.Kinds.IsStreamed(message) && message is not Proto.SetLevel { More: true };

    // Remembered only once accepted, so that a mistake does not replace what worked.
    public static bool IsASetting(this IWritable message) =>
        message.IsAnswered() && !Proto.Kinds.HasGameScope(message);

    // Its moment has passed by the time that a link is back.
    public static bool IsUrgent(this IWritable message) => Proto.Kinds.IsMomentary(message);
  }
}
