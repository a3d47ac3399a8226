#include "session/permissions.h"

#include <boost/algorithm/string/case_conv.hpp>

#include "session/decode.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

using Message = v1::ClientMessage;

bool May(v1::Role role, Message::BodyCase kind) {
  const bool is_publisher = role == v1::ROLE_PUBLISHER;
  const bool is_operator = role == v1::ROLE_OPERATOR;
  const bool has_private_cameras = is_operator || role == v1::ROLE_SPECTATOR;
  switch (kind) {
    case Message::kPing:
      return true;
    case Message::kSnapshot:
    case Message::kSpawn:
    case Message::kDespawn:
    case Message::kEvent:
      return Streams(role);
    case Message::kShiftOrigin:
    case Message::kPause:
    case Message::kResume:
    case Message::kStartEpoch:
    case Message::kEnd:
    case Message::kSetConfig:
    case Message::kSetLevel:
      return is_publisher;
    case Message::kPutCamera:
    case Message::kRemoveCamera:
      return is_publisher || is_operator;
    case Message::kRetarget:
    case Message::kSnap:
      return is_publisher || has_private_cameras;
    case Message::kTake:
    case Message::kRelease:
    case Message::kHold:
    case Message::kRestrict:
    case Message::kSetDirector:
    case Message::kReplay:
    case Message::kStopReplay:
      return is_operator;
    case Message::kSubscribe:
    case Message::kUnsubscribe:
      return !Streams(role);
    case Message::kSteer:
    case Message::kOpenCamera:
    case Message::kCloseCamera:
      return has_private_cameras;
    default:
      return false;
  }
}

}  // namespace

void CheckPermission(v1::Role role, const Message& message) {
  if (message.body_case() == Message::BODY_NOT_SET) {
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
