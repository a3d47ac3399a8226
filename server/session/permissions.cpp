#include "session/permissions.h"

#include <boost/algorithm/string/case_conv.hpp>

#include "session/decode.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

using v1::ClientMessage;

bool May(v1::Role role, ClientMessage::BodyCase kind) {
  const bool is_publisher = role == v1::ROLE_PUBLISHER;
  const bool is_operator = role == v1::ROLE_OPERATOR;
  const bool has_private_cameras = is_operator || role == v1::ROLE_SPECTATOR;
  switch (kind) {
    case ClientMessage::kPing:
      return true;
    case ClientMessage::kSnapshot:
    case ClientMessage::kSpawn:
    case ClientMessage::kDespawn:
    case ClientMessage::kEvent:
      return Streams(role);
    case ClientMessage::kShiftOrigin:
    case ClientMessage::kPause:
    case ClientMessage::kResume:
    case ClientMessage::kStartEpoch:
    case ClientMessage::kEnd:
    case ClientMessage::kSetConfig:
    case ClientMessage::kSetLevel:
      return is_publisher;
    case ClientMessage::kPutCamera:
    case ClientMessage::kRemoveCamera:
      return is_publisher || is_operator;
    case ClientMessage::kRetarget:
    case ClientMessage::kSnap:
      return is_publisher || has_private_cameras;
    case ClientMessage::kTake:
    case ClientMessage::kRelease:
    case ClientMessage::kHold:
    case ClientMessage::kRestrict:
    case ClientMessage::kSetDirector:
    case ClientMessage::kReplay:
    case ClientMessage::kStopReplay:
      return is_operator;
    case ClientMessage::kSubscribe:
    case ClientMessage::kUnsubscribe:
      return !Streams(role);
    case ClientMessage::kSteer:
    case ClientMessage::kOpenCamera:
    case ClientMessage::kCloseCamera:
      return has_private_cameras;
    default:
      return false;
  }
}

}  // namespace

void CheckPermission(v1::Role role, const ClientMessage& message) {
  if (message.body_case() == ClientMessage::BODY_NOT_SET) {
    throw Refusal(v1::CODE_MALFORMED, "the message is empty, or of a kind this server lacks");
  }
  if (message.has_hello()) throw Refusal(v1::CODE_MALFORMED, "hello is sent only once");
  if (!May(role, message.body_case())) {
    throw Refusal(v1::CODE_FORBIDDEN, "the role {} may not send {}", NameOf(role), KindOf(message));
  }
}

std::string NameOf(v1::Role role) {
  const std::string& name = v1::Role_Name(role);
  return boost::to_lower_copy(name.substr(name.find('_') + 1), std::locale::classic());
}

}  // namespace camdirector
