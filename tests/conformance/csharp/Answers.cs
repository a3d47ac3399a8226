using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json.Linq;

namespace Camdirector.Conformance {
  // The SDK's results in the adapter's JSON.
  static class Answers {
    public static JObject Poll(Connection client) {
      LinkStatus status = client.Status;
      var answer = new JObject {
        ["state"] = Name(status.State), ["reason"] = status.Reason, ["code"] = Name(status.Code),
        ["round_trip_ms"] = status.RoundTrip?.TotalMilliseconds,
      };
      if (client is not Spectator fan) {
        answer["replies"] = new JArray(((Publisher)client).Poll().Select(Of));
        return answer;
      }
      Updates updates = fan.Poll();
      answer["replies"] = new JArray(updates.Replies.Select(Of));
      answer["frames"] = new JArray(updates.Frames.Select(Of));
      answer["events"] = new JArray(updates.Events.Select(aired => new JObject {
        ["time_us"] = aired.Time.Microseconds, ["kind"] = aired.Kind,
        ["subject"] = Id(aired.Subject),
      }));
      if (fan.Info != null) answer["cameras"] = new JArray(fan.Info.Cameras);
      if (fan.Info != null) answer["insets"] = new JArray(fan.Info.Insets);
      if (fan.Level is {} level) {
        double[] place = { level.Place.X, level.Place.Y, level.Place.Z };
        answer["level"] = new JArray(level.Corners.Select((part, i) => part + place[i % 3]));
      }
      return answer;
    }

    public static JObject Sample(Frame sample, List<Entity> entities) {
      JObject answer = Of(sample);
      answer["method"] = Name(sample.Method);
      answer["margin_us"] = sample.Margin.Microseconds;
      answer["exact_tick"] = sample.ExactTick;
      answer["shown_time_us"] = sample.ShownTime.Microseconds;
      answer["game_data"] = new JArray(sample.GameData.Select(Of));
      if (sample.NextGameData is {} next) answer["next_game_data"] = Of(next);
      answer["entities"] = new JArray(entities.Select(entity => new JObject {
        ["id"] = Id(entity.Id), ["name"] = entity.Info.Name, ["position"] = Of(entity.Position),
        ["rotation"] = Of(entity.Rotation), ["height"] = entity.Info.Height,
        ["origin_share"] = entity.Info.OriginShare, ["eye_height"] = entity.Info.EyeHeight,
      }));
      return answer;
    }

    static JObject Of(Frame frame) => new() {
      ["feed"] = frame.Feed, ["tick"] = frame.Tick, ["epoch"] = frame.Epoch,
      ["time_us"] = frame.Time.Microseconds, ["cut"] = frame.Cut, ["state"] = Name(frame.State),
      ["camera"] = frame.Camera, ["position"] = Of(frame.Pose.Position),
      ["rotation"] = Of(frame.Pose.Rotation), ["fov"] = frame.Pose.Lens.Fov,
      ["aspect"] = frame.Pose.Lens.Aspect, ["subject"] = Id(frame.Subject),
      ["control"] = Name(frame.Control), ["replay_time_us"] = frame.Replay?.Time.Microseconds,
      ["epoch_label"] = frame.EpochLabel, ["hidden"] = Id(frame.Hidden),
      ["worth_showing"] = frame.WorthShowing,
    };

    static JObject Of(AiredGameData aired) => new() {
      ["epoch"] = aired.Epoch, ["time_us"] = aired.Time.Microseconds,
      ["data"] = string.Concat(aired.Data.Select(Hex)), ["key"] = aired.Key,
      ["restart"] = aired.Restart,
    };

    static JObject Of(Reply reply) => new() {
      ["kind"] = Name(reply.Kind), ["request"] = reply.Request, ["tick"] = reply.Tick,
      ["message"] = reply.Message, ["key"] = reply.Key,
    };

    static JArray Of(Vec3 v) => new(v.X, v.Y, v.Z);
    static JArray Of(Quat q) => new(q.X, q.Y, q.Z, q.W);
    static string Hex(byte value) => value.ToString("x2", CultureInfo.InvariantCulture);
    static string Id(ulong id) => id.ToString(CultureInfo.InvariantCulture);

    static string? Name(Enum value) => value.ToString() is var name and not "None"
        ? Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant() : null;
  }
}
