#nullable enable
using System.Collections.Generic;

namespace Camdirector {
  // An `entity_frame`.
  sealed class EntityFrameMessage {
    public string Feed = "";
    public ulong Tick;
    public uint Epoch;
    public Origin Origin;
    public readonly List<ulong> Ids = new(), Stretches = new();
    public readonly List<double> Positions = new(), Rotations = new();

    public void Read(JsonScanner json) {
      (Feed, Tick, Epoch, Origin) = ("", 0, 0, default);
      Ids.Clear();
      Stretches.Clear();
      Positions.Clear();
      Rotations.Clear();
      for (json.Open(); json.NextKey() is {} key;) {
        switch (key) {
          case "feed": Feed = json.Text(); break;
          case "tick": Tick = json.Count(); break;
          case "epoch": Epoch = (uint)json.Count(); break;
          case "origin": Origin = Origin.Read(json); break;
          case "ids" or "stretches":
            List<ulong> counts = key == "ids" ? Ids : Stretches;
            for (json.Open(); json.NextItem();) counts.Add(json.Count());
            break;
          case "positions":
            for (json.Open(); json.NextItem();) Positions.Add(json.Number());
            break;
          case "rotations":
            for (json.Open(); json.NextItem();) Rotations.Add((float)json.Number());
            break;
          default: json.Skip(); break;
        }
      }
    }
  }
}
