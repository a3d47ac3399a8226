#include "link.h"

#include <random>

#include "convert.h"
#include "message_kind.h"

namespace camdirector::client {
namespace {

constexpr uint32_t kProtocolVersion = 1;
constexpr size_t kMostReceived = 1024;

bool IsWorthRetrying(v1::Code code) {
  return code == v1::CODE_NO_SESSION || code == v1::CODE_TOO_SLOW || code == v1::CODE_TIMED_OUT ||
         code == v1::CODE_SHUTTING_DOWN || code == v1::CODE_INTERNAL || code == v1::CODE_BUSY;
}

}  // namespace

void Link::Start(v1::Hello hello) {
  hello_ = std::move(hello);
  hello_.set_version(kProtocolVersion);
  hello_.set_session(ValidText(options_.session));
  hello_.set_axes(static_cast<v1::Axes>(options_.axes));
  std::random_device random;
  hello_.set_instance(std::uniform_int_distribution<uint64_t>(1)(random));
  backlog_.emplace(hello_.role());
  const std::lock_guard lock(mutex_);
  transport_ = Transport::Start(shared_from_this(), io_);
}

void Link::Close() {
  {
    const std::lock_guard lock(token_mutex_);
    closed_ = true;
  }
  const std::lock_guard lock(mutex_);
  if (transport_) std::exchange(transport_, nullptr)->Stop();
}

RequestId Link::Send(v1::ClientMessage message) {
  const std::lock_guard lock(mutex_);
  const bool down = status_.state == LinkState::kReconnecting && !Streams();
  if (message.has_steer() && status_.state != LinkState::kConnected) return 0;
  if (IsFinal() || (down && KindOf(message).momentary())) {
    if (message.has_snapshot() || message.has_game_data() || message.set_level().more()) return 0;
    return DeliverRefusal("not connected: " + status_.reason);
  }
  const RequestId request = backlog_->Add(std::move(message));
  if (backlog_->overflowed()) {
    Finish(LinkState::kFailed, "too much was sent while the server could not be reached");
    transport_->Stop();
  }
  if (status_.state == LinkState::kConnected) transport_->Wake();
  return request;
}

void Link::BreakGameData() {
  const std::lock_guard lock(mutex_);
  backlog_->BreakGameData();
}

RequestId Link::Refuse(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  return DeliverRefusal(reason);
}

void Link::ControlPlayback(const std::function<void(Playback&)>& control) {
  const std::lock_guard lock(mutex_);
  if (Playback* playback = transport_->playback()) return control(*playback);
  DeliverRefusal("a stream cannot pause or go back; read segments for that");
}

RequestId Link::DeliverRefusal(const std::string& reason) {
  if (received_.size() >= kMostReceived) return 0;
  Deliver(backlog_->Refuse(reason));
  return received_.back().message.error().sequence();
}

std::vector<Received> Link::TakeReceived() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(wants_room_, false)) transport_->Wake();
  return std::exchange(received_, {});
}

LinkStatus Link::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

bool Link::Flush(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  const auto delivered = [&] {
    return backlog_->empty() &&
           (status_.state == LinkState::kConnected || status_.state == LinkState::kEnded);
  };
  changed_.wait_for(lock, timeout, [&] { return delivered() || IsFinal(); });
  return delivered();
}

std::string Link::Greeting() {
  v1::ClientMessage message;
  hello_.set_attempt(hello_.attempt() + 1);
  *message.mutable_hello() = hello_;
  message.mutable_hello()->set_token(Token());
  return Framed(message);
}

std::string Link::Token() {
  const std::lock_guard lock(token_mutex_);
  return options_.token && !closed_ ? ValidText(options_.token()) : "";
}

std::string Link::TakeUnsent() {
  const std::lock_guard lock(mutex_);
  return status_.state == LinkState::kConnected ? backlog_->TakeUnsent() : "";
}

std::vector<v1::ClientMessage> Link::TakeUnsentMessages() {
  const std::lock_guard lock(mutex_);
  if (status_.state != LinkState::kConnected) return {};
  return backlog_->TakeUnsentMessages();
}

std::string Link::Ping() {
  const std::lock_guard lock(mutex_);
  if (!pinged_) pinged_ = std::chrono::steady_clock::now();
  v1::ClientMessage ping;
  ping.mutable_ping();
  return Framed(ping);
}

void Link::OnMessage(v1::ServerMessage message) {
  const std::lock_guard lock(mutex_);
  if (IsFinal()) return;
  switch (message.body_case()) {
    case v1::ServerMessage::kWelcome:
      status_ = {.state = LinkState::kConnected,
                 .axes = static_cast<Axes>(message.welcome().axes())};
      // A restarted server's default must not change how this client's positions are read.
      if (Streams()) hello_.set_axes(message.welcome().axes());
      for (auto& error : backlog_->OnWelcome(message.welcome())) Deliver(std::move(error));
      changed_.notify_all();
      break;
    case v1::ServerMessage::kAck:
      backlog_->OnAck(message.ack().sequence());
      changed_.notify_all();
      return;
    case v1::ServerMessage::kPong:
      if (const auto sent = std::exchange(pinged_, std::nullopt)) {
        status_.round_trip =
            std::chrono::round<std::chrono::microseconds>(std::chrono::steady_clock::now() - *sent);
      }
      return;
    case v1::ServerMessage::kClose:
      OnClose(message.close());
      return;
    case v1::ServerMessage::kSessionInfo:
      status_.axes = static_cast<Axes>(message.session_info().axes());
      break;
    case v1::ServerMessage::kDone:
      if (message.done().sequence() == 0) return;  // of restored state
      backlog_->OnAnswer(message.done().sequence(), true);
      break;
    case v1::ServerMessage::kError:
      backlog_->OnAnswer(message.error().sequence(), false);
      break;
    default:
      break;
  }
  // A publisher that never polls must still hear its acks, so it loses replies instead.
  if (!Streams() || received_.size() < kMostReceived) Deliver(std::move(message));
}

void Link::OnClose(const v1::Close& close) {
  server_gave_reason_ = true;
  status_.reason = close.message();
  status_.code = static_cast<Code>(close.code());
  if (IsWorthRetrying(close.code())) return;
  Finish(close.code() == v1::CODE_SESSION_ENDED ? LinkState::kEnded : LinkState::kFailed,
         close.message());
}

bool Link::HasRoom() {
  const std::lock_guard lock(mutex_);
  wants_room_ = !Streams() && received_.size() >= kMostReceived;
  return !wants_room_;
}

bool Link::OnDisconnected(const std::string& reason, bool worth_retrying) {
  const std::lock_guard lock(mutex_);
  if (IsFinal()) return false;
  if (!std::exchange(server_gave_reason_, false)) {
    status_.reason = reason;
    status_.code = Code::kNone;
  }
  status_.round_trip.reset();
  pinged_.reset();
  if (status_.state == LinkState::kConnected) status_.state = LinkState::kReconnecting;
  if (!worth_retrying) Finish(LinkState::kFailed, reason);
  return worth_retrying;
}

void Link::Finish(LinkState state, const std::string& reason) {
  status_.state = state;
  status_.reason = reason;
  for (auto& error : backlog_->Abandon("no answer came: " + reason)) Deliver(std::move(error));
  changed_.notify_all();
}

void Link::Deliver(v1::ServerMessage message) {
  received_.push_back({std::move(message), std::chrono::steady_clock::now()});
}

bool Link::Streams() const {
  return hello_.role() == v1::ROLE_PUBLISHER || hello_.role() == v1::ROLE_PEER;
}

bool Link::IsFinal() const {
  return status_.state == LinkState::kEnded || status_.state == LinkState::kFailed;
}

Connection::Connection(const Options& options)
    : io_(options.io ? options.io : std::make_shared<IoThread>()) {
  Options kept = options;
  kept.io.reset();  // or the I/O thread could be the last to own itself
  link_ = std::make_shared<Link>(std::move(kept), *io_);
}

Connection::~Connection() { link_->Close(); }

LinkStatus Connection::status() const { return link_->status(); }

bool Connection::Flush(std::chrono::milliseconds timeout) { return link_->Flush(timeout); }

}  // namespace camdirector::client
