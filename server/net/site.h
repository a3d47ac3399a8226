#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "host/registry.h"

namespace camdirector {

class Connection;

/// What the connections of one server share. Any thread may call it.
class Site {
 public:
  explicit Site(Registry& registry) : registry_(registry) {}

  Registry& registry() { return registry_; }
  const Limits& limits() const { return registry_.options().limits; }

  /// False once the server is stopping.
  bool Add(const std::shared_ptr<Connection>& connection);
  void Remove(const Connection* connection);
  void StopConnections();

 private:
  Registry& registry_;
  std::mutex mutex_;
  std::unordered_map<const Connection*, std::weak_ptr<Connection>> connections_;
  bool stopped_ = false;
};

}  // namespace camdirector
