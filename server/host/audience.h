#pragma once

#include <unordered_map>

#include "host/watcher.h"

namespace camdirector {

/// The watchers of a session who share one delay.
class Audience {
 public:
  void Add(const std::shared_ptr<Client>& client, const v1::Hello& hello, const Limits& limits) {
    watchers_.try_emplace(client.get(), client, hello, limits);
  }
  void Remove(const Client* client) { watchers_.erase(client); }

  /// Null if the client is not here.
  Watcher* Find(const Client* client);

  /// Queues a tick for everyone. The tick that ends the session sends them all away.
  void Show(const TickOutput& tick);

  /// Sends what `Show` has queued.
  void Flush();

  /// Someone who is still reading has fallen behind. Only an unpaced session waits for them.
  bool BackedUp(WallTime now) const;

  size_t size() const { return watchers_.size(); }

 private:
  std::unordered_map<const Client*, Watcher> watchers_;
  Rosters rosters_;
  bool queued_ = false;
};

}  // namespace camdirector
