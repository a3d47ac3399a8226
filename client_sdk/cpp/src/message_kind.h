#pragma once

#include "camdirector/v1/client.pb.h"

namespace camdirector::client {

/// What the schema says of a message's kind. The message has a body.
inline const v1::MessageKind& KindOf(const v1::ClientMessage& message) {
  const auto* field = v1::ClientMessage::descriptor()->FindFieldByNumber(message.body_case());
  return field->options().GetExtension(v1::message_kind);
}

}  // namespace camdirector::client
