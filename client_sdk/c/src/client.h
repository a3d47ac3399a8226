#pragma once

#include <mutex>
#include <utility>
#include <variant>

#include "boundary.h"
#include "camdirector/operator.h"
#include "camdirector/publisher.h"
#include "process.h"

namespace camdirector::c {

/// Results that the caller reads one at a time. They own the text that it is given.
template <typename Item>
struct Unread {
  std::vector<Item> items;
  size_t next = 0;

  /// Null if there is no more.
  const Item* Next() { return next < items.size() ? &items[next++] : nullptr; }
};

/// A planned shot, with what it needs of its plan.
struct ShotOfPlan {
  std::string feed;
  uint32_t index = 0;
  bool overruled = false;
  client::PlannedShot shot;
};

/// A client of the C++ SDK, and the results of its last calls.
struct Client {
  explicit Client(const camdirector_options& options);

  // Each throws if the client has another role.
  client::Publisher& publisher();
  client::Spectator& spectator();
  client::Operator& desk();

  client::Connection& connection();
  bool publishes() const { return std::holds_alternative<client::Publisher>(sdk); }

  std::mutex token_mutex;  // the I/O thread reads the token
  std::string token;

  client::LinkStatus status;
  Unread<client::Reply> replies;
  Unread<client::Frame> frames;
  Unread<client::Event> events;
  Unread<ShotOfPlan> planned_shots;
  std::vector<const char*> feed_names;  // the cameras, then the outputs, and then the insets
  std::shared_ptr<const client::Level> level;
  uint64_t level_version = 0;

  std::optional<client::Sampled> sample;
  Unread<client::GameData> game_data;
  Unread<client::Entity> entities;
  std::vector<std::vector<const char*>> tags;  // of each entity that has been read

  // Last, so that it has stopped asking for the token before that is destroyed.
  std::variant<std::monostate, client::Publisher, client::Spectator, client::Operator> sdk;
};

}  // namespace camdirector::c

struct camdirector_client : camdirector::c::Client {
  using Client::Client;
};

namespace camdirector::c {

/// Runs the body of a C function that takes a client.
template <typename Body>
auto With(camdirector_client* client, const Body& body) noexcept {
  return Guard([&] {
    if (ProcessIsEnding())
      throw std::runtime_error("the process is ending, and the socket's thread is gone");
    return body(Required(client, "client"));
  });
}

}  // namespace camdirector::c
