#pragma once

#include "host/rooms/room.h"

namespace camdirector {

// What a node, one server of a cluster, gives each `ClusterRoom` and its parts: NATS, threads that
// may wait for it, and a way back to the room's thread.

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

  // Each of these has its own threads, so that a renewal, say, never waits behind a slow read.
  PostWork renew;
  std::function<PostWork()> new_write_queue;  // what is posted to one queue runs in order
  PostWork read;
  PostWork rehearse;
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

  /// Expires with the mailbox, so that other threads can skip work whose result nobody would get.
  std::weak_ptr<void> life() const { return alive_; }

  /// Makes a `Bus::Handler` that runs `take`, on the room's thread, with each message that parses.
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
