#include "net/api_views.h"

#include <google/protobuf/struct.pb.h>

#include <array>

#include "director/switcher.h"
#include "formats/config_export.h"
#include "formats/enum_name.h"
#include "host/wire.h"

namespace camdirector {
namespace {

HttpReply Status(v1::SessionStatus& status) {
  status.clear_config();
  return JsonReply(status);
}

HttpReply Cameras(v1::SessionStatus& status) {
  v1::CameraList list;
  list.mutable_cameras()->Swap(status.mutable_cameras());
  return JsonReply(list);
}

/// Flat, and all text, for a button panel's variables.
HttpReply Tally(v1::SessionStatus& status) {
  google::protobuf::Struct tally;
  const auto put = [&](const std::string& key, const std::string& text) {
    (*tally.mutable_fields())[key].set_string_value(text);
  };
  const bool on_air = status.state() != v1::FRAME_STATE_UNSPECIFIED;
  put("state", on_air ? EnumName(status.state()) : "waiting");
  put("tick", std::to_string(status.tick()));
  for (const v1::OutputStatus& output : status.outputs()) {
    const bool built_in = output.name() == kProgram || output.name() == kPreview;
    put(built_in ? output.name() : "output_" + output.name(), output.camera());
    if (output.name() != kProgram || !on_air) continue;
    put("subject", output.subject_name());
    put("control", output.has_replay() ? "replay" : EnumName(output.control()));
  }
  for (const v1::CameraStatus& camera : status.cameras()) {
    // Outputs come in order, `program` first.
    const std::string first = camera.outputs().empty() ? "" : camera.outputs(0);
    put("camera_" + camera.name(), first == kProgram || first == kPreview ? first : "off");
  }
  return JsonReply(tally);
}

HttpReply Config(v1::SessionStatus& status) { return JsonReply(status.config()); }

HttpReply ConfigFile(v1::SessionStatus& status) {
  return {.body = ConfigToToml(status.config()), .content_type = "application/toml"};
}

constexpr std::array kViews{ApiView{"", Status}, ApiView{"cameras", Cameras},
                            ApiView{"tally", Tally}, ApiView{"config", Config, true},
                            ApiView{"config.toml", ConfigFile, true}};

}  // namespace

HttpReply JsonReply(const google::protobuf::Message& message, unsigned status) {
  return {status, ToJson(message) + "\n", "application/json"};
}

const ApiView* FindView(std::string_view name) {
  const auto* view = std::ranges::find(kViews, name, &ApiView::name);
  return view != kViews.end() ? view : nullptr;
}

}  // namespace camdirector
