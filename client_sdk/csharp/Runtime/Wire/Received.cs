#nullable enable
namespace Camdirector {
  // One message from the server. The link reuses it after the Poll that took it.
  sealed class Received {
    readonly Proto.ServerMessage _message = new();

    public double Arrival { get; set; }  // s, on TickClock.Now

    // Null for a kind that this SDK does not know.
    public IReadable? Body => _message.Body;

    // The bytes of a pack of other messages, if it is that. Body is then null.
    public byte[]? Packed => _message.Packed;

    // The link takes `body` over, and clears it when it reuses the result.
    public static Received Of(IReadable? body) {
      var received = new Received();
      received._message.Body = body;
      return received;
    }

    // For a request that the server will not answer.
    public static Received Error(ulong request, string reason) =>
        Of(new Proto.Error { Sequence = request, Message = reason });

    public void Read(WireReader reader, byte[] bytes, int length) =>
        reader.Read(bytes, length, _message);
  }
}
