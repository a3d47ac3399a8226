#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Camdirector {
  // From the server's JSON to the SDK's types, field by field: IL2CPP strips what only reflection
  // would use. A field left out is 0, false or empty.
  static class Decode {
    // In the order of the enums.
    static readonly string[] AxesNames = {
      "AXES_UNSPECIFIED", "AXES_UNITY", "AXES_GODOT", "AXES_UNREAL", "AXES_SOURCE", "AXES_GLTF",
      "AXES_BLENDER",
    };
    static readonly string[] CodeNames = {
      "CODE_UNSPECIFIED", "CODE_MALFORMED", "CODE_INVALID", "CODE_NOT_FOUND", "CODE_FORBIDDEN",
      "CODE_LIMIT", "CODE_WRONG_VERSION", "CODE_NO_SESSION", "CODE_SESSION_ENDED", "CODE_REPLACED",
      "CODE_TOO_SLOW", "CODE_TIMED_OUT", "CODE_SHUTTING_DOWN", "CODE_INTERNAL",
      "CODE_UNAUTHORIZED", "CODE_BUSY",
    };
    static readonly string[] StateNames = {
      "FRAME_STATE_LIVE", "FRAME_STATE_PAUSED", "FRAME_STATE_STALE",
    };
    static readonly string[] ControlNames = {
      "CONTROL_UNSPECIFIED", "CONTROL_RULES", "CONTROL_DIRECTOR", "CONTROL_TAKEN", "CONTROL_HELD",
    };

    // A name that looks like a date stays text.
    public static JToken Parse(string json) {
      using var reader = new JsonTextReader(new StringReader(json)) {
        DateParseHandling = DateParseHandling.None,
      };
      return JToken.ReadFrom(reader);
    }

    public static FrameState StateNamed(string name) => (FrameState)IndexIn(StateNames, name);
    public static OutputControl ControlNamed(string name) =>
        (OutputControl)IndexIn(ControlNames, name);
    public static Axes AxesIn(JToken body) => (Axes)IndexIn(AxesNames, body.Text("axes"));
    public static Code CodeIn(JToken body) => (Code)IndexIn(CodeNames, body.Text("code"));

    public static string Text(this JToken body, string key) => (string?)body[key] ?? "";
    public static bool Flag(this JToken body, string key) => (bool?)body[key] ?? false;
    public static double Number(this JToken body, string key) => (double?)body[key] ?? 0;
    public static ulong Count(this JToken body, string key) => (ulong?)body[key] ?? 0;

    public static GameTime Time(this JToken body, string key) =>
        GameTime.FromMicroseconds((long?)body[key] ?? 0);

    public static Vec3? Point(this JToken body, string key) =>
        body[key] is {} p ? new Vec3(p.Number("x"), p.Number("y"), p.Number("z")) : null;

    public static IEnumerable<JToken> Items(this JToken body, string key) =>
        body[key] ?? Enumerable.Empty<JToken>();

    public static Reply? ReplyIn(Received received) {
      if (received.Kind is not ("done" or "error" or "warning")) return null;
      JToken body = received.Body;
      Code code = CodeIn(body);
      ReplyKind kind = received.Kind == "done" ? ReplyKind.Done : ReplyKind.Error;
      // Busy, about no request, means slowed down with nothing lost.
      bool slowed = code == Code.Busy && body.Count("sequence") == 0;
      if (received.Kind == "warning" || slowed) kind = ReplyKind.Warning;
      return new Reply {
        Kind = kind, Request = body.Count("sequence"), Tick = body.Count("tick"), Code = code,
        Message = body.Text("message"), Key = body.Text("key"),
      };
    }

    public static GameEvent EventIn(JToken body) => new() {
      Time = body.Time("time_us"), Kind = body.Text("kind"), Subject = body.Count("subject"),
      Object = body.Count("object"), Importance = body.Number("importance"),
      Position = body.Point("position"),
    };

    public static EntityInfo EntityInfoIn(JToken body) => new() {
      Name = body.Text("name"), Tags = body.Texts("tags"), Radius = body.Number("radius"),
      Weight = (double?)body["weight"] ?? 1, Box = body.Point("box"),
    };

    public static SessionInfo SessionInfoIn(JToken body) => new() {
      TickRate = (int)body.Count("tick_rate"), Delay = body.Number("delay"),
      Cameras = body.Texts("cameras"), Outputs = body.Texts("outputs"),
    };

    public static Plan PlanIn(JToken body) => new() {
      Feed = body.Text("feed"), Overruled = body.Flag("overruled"),
      Events = body.Items("events").Select(EventIn).ToArray(),
      Shots = body.Items("shots").Select(shot => new PlannedShot {
        Start = shot.Time("time_us"), Camera = shot.Text("camera"),
        Subject = shot.Count("subject"), Reason = shot.Text("reason"),
      }).ToArray(),
    };

    static string[] Texts(this JToken body, string key) =>
        body.Items(key).Select(item => (string?)item ?? "").ToArray();

    // A name that this SDK does not know reads as the first.
    static int IndexIn(string[] names, string name) => Math.Max(0, Array.IndexOf(names, name));
  }
}
