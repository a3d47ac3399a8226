#include "net/site.h"

#include "net/connection.h"

namespace camdirector {
namespace {

/// Beyond twice --max-connections, so that a small limit still leaves room for health checks.
constexpr size_t kSpareSockets = 1024;

}  // namespace

WriteQueue& Site::WriteQueueOf(const asio::any_io_executor& executor) {
  auto& context = static_cast<asio::io_context&>(asio::query(executor, asio::execution::context));
  const std::lock_guard lock(mutex_);
  return write_queues_.try_emplace(&context, context, usage().metrics).first->second;
}

bool Site::Add(const std::shared_ptr<Connection>& connection) {
  const std::lock_guard lock(mutex_);
  if (stopped_ || connections_.size() >= 2 * limits().connections + kSpareSockets) return false;
  connections_.emplace(connection.get(), Entry{connection});
  return true;
}

void Site::Seat(const Connection* connection) {
  const std::lock_guard lock(mutex_);
  CheckLimit(limits(), &Limits::connections, seated_ + 1, "connections");
  connections_.at(connection).seated = true;
  ++seated_;
}

size_t Site::seated() const {
  const std::lock_guard lock(mutex_);
  return seated_;
}

void Site::Remove(const Connection* connection) {
  const std::lock_guard lock(mutex_);
  const auto entry = connections_.extract(connection);
  if (entry && entry.mapped().seated) --seated_;
}

void Site::StopConnections() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const auto& [key, entry] : connections_) {
    if (const auto connection = entry.connection.lock()) connection->Stop();
  }
}

}  // namespace camdirector
