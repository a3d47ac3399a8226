#pragma once

#include "host/rooms/room.h"

namespace camdirector {

class Bus;
class Store;

/// Runs work that waits for NATS, on another thread. The work must not throw.
using PostWork = std::function<void(std::function<void()>)>;

/// What the rooms of one server in a cluster share. It outlives them and their work.
struct Node {
  const HostOptions& options;
  Usage& usage;
  Bus& bus;
  Store& store;
  Seconds lease_length;

  // Each has threads of its own, so that none waits for the slower work of the next.
  PostWork renew;
  std::function<PostWork()> new_write_queue;  // what is posted to one queue runs in order
  PostWork read;
  PostWork build_level;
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
