#pragma once

#include <functional>
#include <optional>

#include "camdirector/v1/api.pb.h"
#include "net/http_message.h"

namespace camdirector {

// The views of a session's status that the HTTP API (`ServeApi`) answers a GET with.

HttpReply JsonReply(const google::protobuf::Message& message, unsigned status = 200);

struct ApiView {
  std::function<HttpReply(v1::SessionStatus& status)> show;
  bool needs_config = false;
  bool needs_past = false;
};

/// Finds a view by `name`, the part of the path after the session's name.
std::optional<ApiView> FindView(std::string_view name);

/// One camera's keys, as a PUT takes them.
ApiView CameraView(std::string camera);

}  // namespace camdirector
