#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace camdirector {

/// Everything that a client can use up. Each is set well above real use.
struct Limits {
  size_t message_bytes = 4 << 20;
  size_t entities = 4096;
  size_t cameras = 256;
  size_t private_cameras = 8;
  size_t subscriptions = 256;
  size_t text_bytes = 256;
  size_t tags = 64;
  size_t session_history_mb = 1024;
};

struct LimitFlag {
  std::string_view flag;
  size_t Limits::* value;
  std::string_view help;
};

inline constexpr std::array kLimitFlags{
    LimitFlag{"--max-message-bytes", &Limits::message_bytes, "Size of one message"},
    LimitFlag{"--max-entities", &Limits::entities, "Entities alive in a session"},
    LimitFlag{"--max-cameras", &Limits::cameras, "Configured cameras in a session"},
    LimitFlag{"--max-private-cameras", &Limits::private_cameras, "Private cameras of a connection"},
    LimitFlag{"--max-subscriptions", &Limits::subscriptions, "Feeds of a connection"},
    LimitFlag{"--max-text-bytes", &Limits::text_bytes, "Length of a name, tag or event kind"},
    LimitFlag{"--max-tags", &Limits::tags, "Tags of an entity, and items of a camera's targets"},
    LimitFlag{"--max-session-history-mb", &Limits::session_history_mb,
              "Megabytes of history in a session"},
};

/// Refuses an `amount` above a limit, naming `what` was counted and the flag to raise.
void CheckLimit(const Limits& limits, size_t Limits::* limit, size_t amount, std::string_view what);

}  // namespace camdirector
