#include "net/site.h"

#include "net/connection.h"

namespace camdirector {

bool Site::Add(const std::shared_ptr<Connection>& connection) {
  const std::lock_guard lock(mutex_);
  if (!stopped_) connections_.emplace(connection.get(), connection);
  return !stopped_;
}

void Site::Remove(const Connection* connection) {
  const std::lock_guard lock(mutex_);
  connections_.erase(connection);
}

void Site::StopConnections() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const auto& [key, weak] : connections_) {
    if (const auto connection = weak.lock()) connection->Stop();
  }
}

}  // namespace camdirector
