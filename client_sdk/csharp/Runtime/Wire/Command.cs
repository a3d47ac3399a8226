#nullable enable
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Camdirector {
  // Any message that is not sent on every game frame, built by a collection initialiser of its
  // fields. Null values are left out.
  sealed class Command : Outgoing, IEnumerable {
    readonly bool _lasting;

    public Command(string kind, bool lasting = false) => (Kind, _lasting) = (kind, lasting);

    public string Kind { get; }
    public JObject Body { get; private set; } = new();
    public GameTime? AtTime { get; set; }

    public override bool IsAnswered => Kind is not ("spawn" or "despawn" or "event" or "ping");

    // Remembered only once accepted, so that a mistake does not replace what worked.
    public bool IsASetting =>
        IsAnswered && Kind is not ("shift_origin" or "pause" or "resume" or "start_epoch");

    // Its moment has passed by the time that a link is back.
    public bool IsUrgent => Kind is "take" or "release" or "hold" or "restrict" or "snap" or
        "put_camera" or "remove_camera" or "set_director" or "replay" or "stop_replay";

    public static Command PutCamera(string toml) => new("put_camera") { { "toml", toml } };
    public static Command RemoveCamera(string name) => new("remove_camera") { { "camera", name } };
    public static Command Snap(string camera) => new("snap") { { "camera", camera } };

    public static Command Retarget(string camera, Targets targets) =>
        new("retarget") { { "camera", camera }, { "targets", targets } };

    public void Add(string key, JToken? value) {
      if (value is { Type: not JTokenType.Null }) Body[key] = value;
    }

    public void Add(string key, GameTime? time) => Add(key, time?.Microseconds);

    public void Add(string key, IReadOnlyList<string> texts) => Add(key, new JArray(texts));

    public void Add(string key, Vec3? point) {
      if (point is {} p) Add(key, new JObject { ["x"] = p.X, ["y"] = p.Y, ["z"] = p.Z });
    }

    public void Add(string key, Targets? targets) {
      if (targets == null) return;
      Add(key, new JObject {
        ["tags"] = new JArray(targets.Tags), ["names"] = new JArray(targets.Names),
        ["ids"] = new JArray(targets.Ids.Select(id => new JValue(id))),
      });
    }

    // The same command, to take effect at once.
    public Command Untimed() {
      var copy = new Command(Kind, _lasting) { Body = new JObject(Body) };
      copy.Body.Remove("time_us");
      return copy;
    }

    public override void Write(JsonText text) {
      if (AtTime is {} time) text.Raw("\"at_time_us\":").Number(time).Raw(",");
      if (_lasting) text.Raw("\"lasting\":true,");
      text.Raw("\"").Raw(Kind).Raw("\":").Raw(Body.ToString(Formatting.None));
    }

    IEnumerator IEnumerable.GetEnumerator() => Body.GetEnumerator();
  }
}
