#pragma once

// What the HTTP API shows of a session.

#include "camdirector/v1/api.pb.h"
#include "net/http_message.h"

namespace camdirector {

HttpReply JsonReply(const google::protobuf::Message& message, unsigned status = 200);

struct ApiView {
  std::string_view name;  // what follows the session's in the path
  HttpReply (*show)(v1::SessionStatus& status);
  bool needs_config = false;
};

/// Null if there is none of that name.
const ApiView* FindView(std::string_view name);

}  // namespace camdirector
