#include "net/api_command.h"

namespace camdirector {
namespace {

class OneCommand final : public Client, public std::enable_shared_from_this<OneCommand> {
 public:
  OneCommand(std::shared_ptr<SessionHandle> session,
             std::function<void(const v1::ServerMessage&)> answered)
      : session_(std::move(session)), answered_(std::move(answered)) {}

 private:
  /// The outbox lets one thread in at a time.
  void Wake() override {
    std::vector<Bytes> batch;
    for (outbox().Take(batch); !batch.empty(); outbox().Take(batch)) {
      for (const Bytes& bytes : batch) Read(*bytes);
    }
  }

  void Read(const std::string& bytes) {
    v1::ServerMessage message;
    message.ParseFromArray(bytes.data() + kLengthBytes,
                           static_cast<int>(bytes.size() - kLengthBytes));
    if (!session_ || !(message.has_done() || message.has_error() || message.has_close())) return;
    std::exchange(session_, nullptr)->Leave(shared_from_this());
    std::exchange(answered_, nullptr)(message);
  }

  void OnClosing(const Refusal& /*reason*/) override {}

  std::shared_ptr<SessionHandle> session_;  // null once answered
  std::function<void(const v1::ServerMessage&)> answered_;
};

}  // namespace

void RunCommand(const std::shared_ptr<SessionHandle>& session, const std::string& session_name,
                v1::ClientMessage command, std::function<void(const v1::ServerMessage&)> answered) {
  const auto client = std::make_shared<OneCommand>(session, std::move(answered));
  v1::Hello hello;
  hello.set_version(kProtocolVersion);
  hello.set_role(v1::ROLE_OPERATOR);
  hello.set_session(session_name);
  // There is no connection whose loss could hand the output back.
  command.set_lasting(true);
  session->Join(client, std::move(hello));
  session->Deliver(client, {std::move(command)}, [] {});
}

}  // namespace camdirector
