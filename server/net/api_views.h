#pragma once

// What the HTTP API shows of a session.

#include <functional>
#include <optional>

#include "camdirector/v1/api.pb.h"
#include "net/http_message.h"

namespace camdirector {

HttpReply JsonReply(const google::protobuf::Message& message, unsigned status = 200);

struct ApiView {
  std::function<HttpReply(v1::SessionStatus& status)> show;
  bool needs_config = false;
};

/// `name` is what follows the session's in the path.
std::optional<ApiView> FindView(std::string_view name);

/// One camera's keys, as a PUT takes them.
ApiView CameraView(std::string camera);

}  // namespace camdirector
