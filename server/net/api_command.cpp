#include "net/api_command.h"

namespace camdirector {
namespace {

class OneCommand final : public InnerClient, public std::enable_shared_from_this<OneCommand> {
 public:
  OneCommand(std::shared_ptr<RoomRunner> session,
             std::function<void(const v1::ServerMessage&)> answered)
      : room_(std::move(session)), answered_(std::move(answered)) {}

 private:
  void OnMessage(v1::ServerMessage message) override {
    if (!room_ || !(message.has_done() || message.has_error() || message.has_close())) return;
    std::exchange(room_, nullptr)->Leave(shared_from_this());
    std::exchange(answered_, nullptr)(message);
  }

  std::shared_ptr<RoomRunner> room_;  // null once answered
  std::function<void(const v1::ServerMessage&)> answered_;
};

}  // namespace

void RunCommand(const std::shared_ptr<RoomRunner>& session, const std::string& session_name,
                v1::ClientMessage command, std::function<void(const v1::ServerMessage&)> answered) {
  const auto client = std::make_shared<OneCommand>(session, std::move(answered));
  v1::Hello hello;
  hello.set_version(kProtocolVersion);
  hello.set_role(v1::ROLE_OPERATOR);
  hello.set_session(session_name);
  // This client leaves at once, so without `lasting` a director would soon take its output back.
  command.set_lasting(true);
  session->Join(client, std::move(hello));
  session->Deliver(client, {std::move(command)}, [] {});
}

}  // namespace camdirector
