#include "net/hello.h"

#include "host/clients/wire.h"
#include "session/message_kinds.h"
#include "session/refusal.h"

namespace camdirector {

void CheckHello(const v1::ClientMessage& message, const Limits& limits) {
  if (!message.has_hello()) {
    throw Refusal(v1::CODE_MALFORMED, "the first message must be hello, not {}",
                  NameOfKind(message));
  }
  const v1::Hello& hello = message.hello();
  if (hello.version() != kProtocolVersion) {
    throw Refusal(v1::CODE_WRONG_VERSION, "hello has protocol version {}; this server speaks {}",
                  hello.version(), kProtocolVersion);
  }
  if (hello.role() == v1::ROLE_UNSPECIFIED || !v1::Role_IsValid(hello.role())) {
    throw Refusal(v1::CODE_INVALID, "hello needs a known role, such as ROLE_SPECTATOR");
  }
  if (!v1::Axes_IsValid(hello.axes())) {
    throw Refusal(v1::CODE_INVALID, "hello has unknown axes {}", static_cast<int>(hello.axes()));
  }
  CheckName("session", hello.session());
  CheckLimit(limits, &Limits::text_bytes, hello.name().size(), "bytes in a sender's name");
  if (hello.role() != v1::ROLE_PUBLISHER &&
      (hello.has_config() || hello.has_speed() || hello.unpaced())) {
    throw Refusal(v1::CODE_FORBIDDEN, "only a publisher's hello may have config, speed or unpaced");
  }
}

void CheckSize(size_t message_bytes, v1::Role role, const Limits& limits) {
  CheckLimit(limits, &Limits::message_bytes, message_bytes, "bytes in a message");
  const bool greeting = role == v1::ROLE_UNSPECIFIED;
  const size_t most = greeting ? kMostHelloBytes : kMostWatcherBytes;
  if (Streams(role) || message_bytes <= most) return;
  throw Refusal(v1::CODE_LIMIT, "{} bytes in {} is more than the {} allowed, whatever {} is",
                message_bytes, greeting ? "a hello" : "a watcher's message", most,
                FlagOf(&Limits::message_bytes));
}

}  // namespace camdirector
