#nullable enable
using Newtonsoft.Json.Linq;

namespace Camdirector {
  // One message from the server. The link reuses it after the Poll that took it.
  sealed class Received {
    static readonly JObject NoBody = new();

    public string Kind { get; private set; } = "";
    public double Arrival { get; set; }  // s, on TickClock.Now

    // What it holds depends on its kind.
    public FrameMessage Frame { get; } = new();
    public EntityFrameMessage EntityFrame { get; } = new();
    public ulong Acknowledged { get; private set; }
    public JToken Body { get; private set; } = NoBody;

    // For a request that the server will not answer.
    public static Received Error(ulong request, string reason) => new() {
      Kind = "error", Body = new JObject { ["sequence"] = request, ["message"] = reason },
    };

    public void Read(JsonScanner json) {
      json.Open();
      Kind = json.NextKey() ?? "";
      Body = NoBody;
      switch (Kind) {
        case "frame": Frame.Read(json); break;
        case "entity_frame": EntityFrame.Read(json); break;
        case "ack": ReadAck(json); break;
        case "pong" or "": break;
        default: Body = json.Tree(); break;
      }
    }

    void ReadAck(JsonScanner json) {
      Acknowledged = 0;
      for (json.Open(); json.NextKey() is {} key;) {
        if (key == "sequence") Acknowledged = json.Count();
        else json.Skip();
      }
    }
  }
}
