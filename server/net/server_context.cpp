#include "net/server_context.h"

#include "net/connection.h"

namespace camdirector {
namespace {

/// Sockets allowed beyond twice --max-connections, so that health checks pass under a small limit.
constexpr size_t kSpareSockets = 1024;

}  // namespace

WriteQueue& ServerContext::WriteQueueOf(const asio::any_io_executor& executor) {
  auto& loop = static_cast<asio::io_context&>(asio::query(executor, asio::execution::context));
  const std::lock_guard lock(mutex_);
  return write_queues_.try_emplace(&loop, loop, usage().metrics).first->second;
}

bool ServerContext::Add(const std::shared_ptr<Connection>& connection) {
  const std::lock_guard lock(mutex_);
  if (stopped_ || connections_.size() >= 2 * limits().connections + kSpareSockets) return false;
  connections_.emplace(connection.get(), Entry{connection});
  return true;
}

void ServerContext::CountAdmitted(const Connection* connection) {
  const std::lock_guard lock(mutex_);
  CheckLimit(limits(), &Limits::connections, admitted_ + 1, "connections");
  connections_.at(connection).admitted = true;
  ++admitted_;
}

void ServerContext::Remove(const Connection* connection) {
  const std::lock_guard lock(mutex_);
  const auto entry = connections_.extract(connection);
  if (entry && entry.mapped().admitted) --admitted_;
}

void ServerContext::StopConnections() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const auto& [key, entry] : connections_) {
    if (const auto connection = entry.connection.lock()) connection->Stop();
  }
}

}  // namespace camdirector
