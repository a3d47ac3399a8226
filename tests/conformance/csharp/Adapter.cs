// The C# SDK's adapter. ../README.md specifies what it reads and writes.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Camdirector.Conformance {
  static class Adapter {
    static readonly Dictionary<string, Connection> Clients = new();
    static readonly ConcurrentDictionary<string, string> Tokens = new();

    static void Main() {
      using var input = new StreamReader(Console.OpenStandardInput());
      using var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
      while (input.ReadLine() is {} line) {
        using var reader = new JsonTextReader(new StringReader(line)) {
          DateParseHandling = DateParseHandling.None,
        };
        object? result = Call(JObject.Load(reader));
        JObject answer = result as JObject ?? new();
        if (result is ulong request) answer["request"] = request;
        output.Write(answer.ToString(Formatting.None) + "\n");
      }
    }

    // Returns a request's id, an answer or null.
    static object? Call(JObject r) {
      string op = r.Text("op"), name = r.Text("client");
      switch (op) {
        case "open": Clients[name] = Open(name, r); return null;
        case "set_token": Tokens[name] = r.Text("token"); return null;
        case "close": Clients[name].Dispose(); Clients.Remove(name); return null;
        case "poll": return Answers.Poll(Clients[name]);
        case "flush":
          var timeout = TimeSpan.FromMilliseconds((double)r["timeout_ms"]!);
          return new JObject { ["delivered"] = Clients[name].Flush(timeout) };
      }
      return Clients[name] is Publisher game ? Publish(game, op, r)
                                             : Watch((Spectator)Clients[name], op, r);
    }

    static Connection Open(string name, JObject r) {
      Tokens[name] = r.Text("token");
      var options = new Options {
        Server = r.Text("server"), Session = r.Text("session"), Token = () => Tokens[name],
        Segments = r.Text("segments"),
        Axes = Enum.Parse<Axes>((string?)r["axes"] ?? "session", ignoreCase: true),
      };
      return r.Text("role") switch {
        "operator" => new Operator(options),
        "spectator" => new Spectator(options),
        "crew" => new Spectator(options, SpectatorRole.Crew),
        var role => new Publisher(options, new PublisherOptions {
          Peer = role == "peer", Name = r.Text("name"), Config = r.Text("config"),
          Unpaced = r.Flag("unpaced"),
        }),
      };
    }

    static ulong? Publish(Publisher game, string op, JObject r) {
      switch (op) {
        case "spawn":
          game.Spawn(r.Id("id"), new EntityInfo {
            Name = r.Text("name"), Tags = r.Texts("tags"), Height = (double?)r["height"],
            OriginShare = (double?)r["origin_share"] ?? 0, EyeHeight = (double?)r["eye_height"],
          });
          return null;
        case "despawn": game.Despawn(r.Id("id")); return null;
        case "snapshot":
          game.Snapshot(r.Time("time_us"), r["transforms"]!.Select(TransformIn).ToArray());
          return null;
        case "event":
          game.Send(new() {
            Time = r.Time("time_us"), Kind = r.Text("kind"), Subject = r.Id("subject"),
          });
          return null;
        case "game_data":
          game.SendGameData(r.Time("time_us"), r.Bytes("data"), r.Flag("key"));
          return null;
        case "shift_origin": return game.ShiftOrigin(r.Time("time_us"), Point(r["offset"]!));
        case "pause": return game.Pause();
        case "resume": return game.Resume();
        case "start_epoch": return game.StartEpoch((string?)r["epoch_label"]);
        case "end": return game.End();
        case "set_config": return game.SetConfig(r.Text("toml"));
        case "set_config_at": return game.SetConfigAt(r.Time("time_us"), r.Text("toml"));
        case "put_camera": return game.PutCamera(r.Text("toml"));
        case "set_level": return SetLevel(game, r);
        default: throw new NotSupportedException(op);
      }
    }

    static ulong SetLevel(Publisher game, JObject r) {
      var numbers = (JArray)r["vertices"]!;
      Vec3[] vertices =
          Enumerable.Range(0, numbers.Count / 3).Select(i => Point(numbers, 3 * i)).ToArray();
      int[] triangles = r["triangles"]!.Select(corner => (int)corner).ToArray();
      if (r["details"] is not JObject details) return game.SetLevel(vertices, triangles);
      LevelVolume[] Volumes(string key) => (details[key] ?? new JArray())
          .Select(box => new LevelVolume(Point(box[0]!), Point(box[1]!))).ToArray();
      return game.SetLevel(vertices, triangles, new LevelDetails {
        Blocks = details.Texts("blocks").Select(word => Enum.Parse<Blocks>(word, true)).ToArray(),
        KeepIn = Volumes("keep_in"), KeepOut = Volumes("keep_out"),
      });
    }

    static object? Watch(Spectator fan, string op, JObject r) {
      switch (op) {
        case "subscribe":
          Extras If(string key, Extras extra) => r.Flag(key) ? extra : Extras.None;
          return fan.Subscribe(r.Text("feed"), If("entities", Extras.Entities) |
                                   If("events", Extras.Events) | If("level", Extras.Level) |
                                   If("game_data", Extras.GameData),
                               (double?)r["max_rate"] ?? 0, (double?)r["batch"] ?? 0,
                               r.Flag("packed"));
        case "pause_playback": fan.PausePlayback(r.Flag("paused")); return null;
        case "play_from": fan.PlayFrom((double)r["seconds_ago"]!); return null;
        case "open_camera":
          return fan.OpenCamera(r.Text("name"), r.Text("toml"), r.Text("copy_of"));
        case "retarget": return fan.Retarget(r.Text("camera"), new() { Names = r.Texts("names") });
        case "steer":
          fan.Steer(r.Text("camera"), new Steering {
            TurnYaw = (double?)r["turn_yaw"] ?? 0, TurnPitch = (double?)r["turn_pitch"] ?? 0,
            MoveY = (double?)r["move_y"] ?? 0,
          });
          return null;
        case "sample":
          Locator? locate = r["anchor"] is JObject anchor
              ? id => id == anchor.Id("id") ? Point(anchor["position"]!) : null : null;
          Frame? shot = (long?)r["time_us"] is null
              ? fan.SampleNow(r.Text("feed"), locate)
              : fan.Sample(r.Text("feed"), r.Time("time_us"), locate);
          return shot is {} sample ? Answers.Sample(sample, fan.Entities(sample)) : null;
        default: return Operate((Operator)fan, op, r);
      }
    }

    static ulong Operate(Operator desk, string op, JObject r) => op switch {
      "take" => desk.Take(r.Text("camera"), new TakeOptions {
        Duration = (double?)r["duration"], Lasting = r.Flag("lasting"),
      }),
      "hold" => desk.Hold(),
      "release" => desk.Release(),
      "set_director" => desk.SetDirector(r.Flag("enabled")),
      "replay" => desk.Replay(new ReplayOptions {
        From = r.Time("from_us"), To = r.Time("to_us"), Speed = (double)r["speed"]!,
      }),
      "stop_replay" => desk.StopReplay(),
      "put_camera" => desk.PutCamera(r.Text("toml")),
      _ => throw new NotSupportedException(op),
    };

    static EntityTransform TransformIn(JToken t) =>
        new(t.Id("id"), Point(t["position"]!), Rotation(t["rotation"]), t.Flag("teleported")) {
          Aim = Rotation(t["aim"]),
        };

    static Quat? Rotation(JToken? list) =>
        list is JArray q ? new Quat((double)q[0], (double)q[1], (double)q[2], (double)q[3]) : null;

    static Vec3 Point(JToken list, int at = 0) =>
        new((double)list[at]!, (double)list[at + 1]!, (double)list[at + 2]!);

    static string Text(this JToken r, string key) => (string?)r[key] ?? "";
    static bool Flag(this JToken r, string key) => (bool?)r[key] ?? false;
    static ulong Id(this JToken r, string key) => (ulong)r[key]!;
    static GameTime Time(this JToken r, string key) => GameTime.FromMicroseconds((long)r[key]!);

    static byte[] Bytes(this JToken r, string key) {
      string hex = r.Text(key);
      return Enumerable.Range(0, hex.Length / 2)
          .Select(i => Convert.ToByte(hex.Substring(2 * i, 2), 16)).ToArray();
    }

    static string[] Texts(this JToken r, string key) =>
        r[key]?.Select(item => (string)item!).ToArray() ?? Array.Empty<string>();
  }
}
