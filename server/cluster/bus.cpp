#include "cluster/bus.h"

#include <spdlog/spdlog.h>

namespace camdirector {
namespace {

/// While NATS takes nothing, messages past this are dropped. Their readers notice the gap.
constexpr size_t kMostUnsentBytes = 256 << 20;

constexpr std::chrono::milliseconds kStatusInterval{200};
constexpr std::chrono::milliseconds kSendPatience{500};
constexpr std::chrono::milliseconds kDrainPatience{2000};

}  // namespace

Bus::Bus(const ClusterOptions& options)
    : connection_(ConnectToNats(options)), thread_([this] { Run(); }) {}

Bus::Subscription Bus::Subscribe(const std::string& subject, Handler handler) {
  const std::lock_guard lock(listeners_mutex_);
  const uint64_t number = ++listeners_made_;
  listeners_[subject] = {number, std::move(handler)};
  Add({subject});
  return {this, [this, subject, number](void* /*bus*/) {
            const std::lock_guard dropping(listeners_mutex_);
            const auto found = listeners_.find(subject);
            if (found != listeners_.end() && found->second.number == number)
              listeners_.erase(found);
            Add({subject});
          }};
}

void Bus::Publish(std::string subject, const google::protobuf::MessageLite& message,
                  WallTime deadline) {
  PublishBytes(std::move(subject), message.SerializeAsString(), deadline);
}

void Bus::Add(Order order) {
  const std::lock_guard lock(mutex_);
  if (order.message && waiting_bytes_ > kMostUnsentBytes) return;
  waiting_bytes_ += order.message ? order.message->size() : 0;
  orders_.push_back(std::move(order));
  ++added_;
  changed_.notify_all();
}

void Bus::AwaitSent() {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kSendPatience, [&, wanted = added_] { return carried_ >= wanted; });
}

void Bus::Close() {
  if (!thread_.joinable()) return;
  AwaitSent();
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
  unsubscriber_.Close();
  subscriptions_.clear();
  connection_ = {};
  // If the library is closed before it has delivered its last messages, it never frees them.
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kDrainPatience, [&] { return undrained_ == 0; });
}

void Bus::Run() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    changed_.wait_for(lock, kStatusInterval, [&] { return closing_ || !orders_.empty(); });
    std::optional<Order> order;
    if (!orders_.empty()) {
      order = std::move(orders_.front());
      orders_.pop_front();
    }
    lock.unlock();
    CheckConnection();
    if (order) Carry(*order);
    lock.lock();
    if (!order) continue;
    waiting_bytes_ -= order->message ? order->message->size() : 0;
    ++carried_;
    changed_.notify_all();
  }
}

void Bus::CheckConnection() {
  const natsConnStatus status = natsConnection_Status(connection_.get());
  if (std::exchange(status_, status) == status) return;
  if (status == NATS_CONN_STATUS_CONNECTED) {
    connected_since_ = WallClock::now();
    spdlog::warn("NATS is back");
  } else if (connected_since_.exchange(kNever) != kNever) {
    spdlog::warn("NATS cannot be reached; trying again");
  }
  if (status == NATS_CONN_STATUS_CLOSED) LogClosedForGood(connection_);
}

void Bus::Carry(const Order& order) {
  if (!order.message) {
    Resubscribe(order.subject);
    return;
  }
  if (!connected() || WallClock::now() > order.deadline) return;
  SplitIntoPieces(*order.message, sender_, ++serial_, piece_bytes_, [&](const std::string& piece) {
    natsConnection_Publish(connection_.get(), order.subject.c_str(), piece.data(),
                           static_cast<int>(piece.size()));
  });
}

void Bus::Resubscribe(const std::string& subject) {
  std::unique_lock lock(listeners_mutex_);
  const bool wanted = listeners_.contains(subject);
  lock.unlock();
  if (!wanted) {
    if (auto ended = subscriptions_.extract(subject)) unsubscriber_.End(std::move(ended.mapped()));
    return;
  }
  if (subscriptions_.contains(subject)) return;
  natsSubscription** made = subscriptions_[subject].out();
  const natsStatus status =
      natsConnection_Subscribe(made, connection_.get(), subject.c_str(), OnMessage, this);
  if (status == NATS_OK) {
    CountUntilDrained(*made);
    return;
  }
  spdlog::error("NATS: cannot subscribe to {}: {}", subject, natsStatus_GetText(status));
  subscriptions_.erase(subject);
}

void Bus::CountUntilDrained(natsSubscription* subscription) {
  {
    const std::lock_guard lock(mutex_);
    ++undrained_;
  }
  if (natsSubscription_SetOnCompleteCB(subscription, OnDrained, this) != NATS_OK) OnDrained(this);
}

void Bus::OnDrained(void* bus) {
  Bus& self = *static_cast<Bus*>(bus);
  const std::lock_guard lock(self.mutex_);
  --self.undrained_;
  self.changed_.notify_all();
}

/// A message may come after an unsubscribe, so its listener is found by the subject.
void Bus::OnMessage(natsConnection* /*connection*/, natsSubscription* /*subscription*/,
                    natsMsg* message, void* bus) {
  NatsMessage owned;
  *owned.out() = message;
  Bus& self = *static_cast<Bus*>(bus);
  const std::string_view data = DataOf(message);
  node::Piece piece;
  if (!piece.ParseFromArray(data.data(), static_cast<int>(data.size()))) return;
  const std::lock_guard lock(self.listeners_mutex_);
  const auto found = self.listeners_.find(std::string_view(natsMsg_GetSubject(message)));
  if (found == self.listeners_.end()) return;
  Listener& listener = found->second;
  std::optional<std::string> whole = listener.unfinished[piece.sender()].Add(piece);
  if (piece.index() + 1 >= piece.count()) listener.unfinished.erase(piece.sender());
  if (whole) listener.handler(*std::move(whole));
}

}  // namespace camdirector
