#include "net/api_views.h"

#include <nlohmann/json.hpp>

#include "director/switcher.h"
#include "formats/config_export.h"
#include "host/clients/wire.h"
#include "net/http_api.h"
#include "session/config.h"
#include "session/config_edits.h"
#include "session/enum_name.h"

namespace camdirector {
namespace {

HttpReply Status(v1::SessionStatus& status) {
  status.clear_config();
  status.clear_amendments();
  return JsonReply(status);
}

HttpReply Cameras(v1::SessionStatus& status) {
  v1::CameraList list;
  list.mutable_cameras()->Swap(status.mutable_cameras());
  return JsonReply(list);
}

/// Flat, and all text, for a button panel's variables.
HttpReply Tally(v1::SessionStatus& status) {
  const bool on_air = status.state() != v1::FRAME_STATE_UNSPECIFIED;
  nlohmann::ordered_json tally;
  for (const char* key : {"program", "preview", "control", "subject"}) tally[key] = "";
  tally["state"] = on_air ? EnumName(status.state()) : "waiting";
  tally["tick"] = std::to_string(status.tick());
  for (const v1::OutputStatus& output : status.outputs()) {
    const bool built_in = output.name() == kProgram || output.name() == kPreview;
    tally[built_in ? output.name() : "output_" + output.name()] = output.camera();
    if (output.name() != kProgram || !on_air) continue;
    tally["subject"] = output.subject_name();
    tally["control"] = output.has_replay() ? "replay" : EnumName(output.control());
  }
  for (const v1::CameraStatus& camera : status.cameras()) {
    // Outputs come in order, `program` first.
    const std::string first = camera.outputs().empty() ? "" : camera.outputs(0);
    tally["camera_" + camera.name()] = first == kProgram || first == kPreview ? first : "off";
  }
  return {.body = tally.dump() + "\n", .content_type = "application/json"};
}

HttpReply Config(v1::SessionStatus& status) { return JsonReply(status.config()); }

HttpReply ConfigFile(v1::SessionStatus& status) {
  v1::SessionConfig& config = *status.mutable_config();
  config.set_level(status.amendments().level());
  for (const v1::CameraConfig& flown : status.amendments().cameras())
    *config.mutable_cameras(IndexOfCamera(config, flown.name())) = flown;
  return {.body = ConfigToToml(config), .content_type = "application/toml"};
}

HttpReply Events(v1::SessionStatus& status) { return JsonReply(status.past()); }

}  // namespace

HttpReply JsonReply(const google::protobuf::Message& message, unsigned status) {
  return {status, ToJson(message) + "\n", "application/json"};
}

std::optional<ApiView> FindView(std::string_view name) {
  if (name.empty()) return ApiView{Status};
  if (name == "cameras") return ApiView{Cameras};
  if (name == "tally") return ApiView{Tally};
  if (name == "events") return ApiView{.show = Events, .needs_past = true};
  if (name == "config") return ApiView{.show = Config, .needs_config = true};
  if (name == "config.toml") return ApiView{.show = ConfigFile, .needs_config = true};
  return std::nullopt;
}

ApiView CameraView(std::string camera) {
  const auto show = [camera = std::move(camera)](v1::SessionStatus& status) {
    const v1::SessionConfig& config = status.config();
    const v1::CameraConfig* found = FindCamera(config, FeedsOf(config).FamilyOf(camera));
    return found != nullptr ? JsonReply(*found) : ApiError(NoSuchCamera(config, camera));
  };
  return {.show = show, .needs_config = true};
}

}  // namespace camdirector
