#pragma once

#include "cluster/workers.h"
#include "host/common/host_options.h"
#include "host/common/usage.h"
#include "host/rooms/room.h"

namespace camdirector {

class Bus;
class Store;

/// What the rooms of one server in a cluster share. It outlives them and their work.
struct Node {
  const HostOptions& options;
  Usage& usage;
  Bus& bus;
  Store& store;
  Seconds lease_length;

  // Apart, so that none waits for the slower work of the next.
  Workers& renewers;
  Workers& writers;
  Workers& readers;
  Workers& level_builders;
};

/// Brings work back to an object on its room's thread, for as long as the object lives.
class Mailbox {
 public:
  explicit Mailbox(PostToRoom post) : post_(std::move(post)) {}
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  PostToRoom address() const {
    return [post = post_, alive = life()](std::function<void()> work) {
      post([alive, work = std::move(work)] {
        if (!alive.expired()) work();
      });
    };
  }

  /// Expires with it, so that work for it can be skipped.
  std::weak_ptr<void> life() const { return alive_; }

  /// For the bus: has `take` run with each message that can be read.
  template <typename Message>
  std::function<void(std::string)> HandlerFor(std::function<void(Message&)> take) const {
    return [post = address(), take = std::move(take)](std::string bytes) {
      post([take, bytes = std::move(bytes)] {
        if (Message message; message.ParseFromString(bytes)) take(message);
      });
    };
  }

 private:
  PostToRoom post_;
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace camdirector
