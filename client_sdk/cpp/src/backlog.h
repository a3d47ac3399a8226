#pragma once

#include <deque>
#include <map>
#include <string>

#include "camdirector/v1/server.pb.h"
#include "recall.h"

namespace camdirector::client {

/// A message with its length before it.
std::string Framed(const v1::ClientMessage& message);

/// What a client has sent and the server has not yet confirmed, and what to do with it after a
/// reconnect. Methods that give up on commands return an error for each.
class Backlog {
 public:
  using Errors = std::vector<v1::ServerMessage>;

  /// Past this, snapshots and game data are dropped. Past twice this, `overflowed` is true.
  static constexpr size_t kMostBytes = 64 << 20;

  explicit Backlog(v1::Role role) : role_(role) {}

  /// Numbers and queues a message.
  uint64_t Add(v1::ClientMessage message);

  /// Drops game data until the next key, and marks that as a restart.
  void BreakGameData() { dropped_game_data_ = true; }

  /// Numbers a message that cannot be sent, and returns its error.
  v1::ServerMessage Refuse(const std::string& reason);

  /// The next bytes to write; empty if there are none.
  std::string TakeUnsent();
  std::vector<v1::ClientMessage> TakeUnsentMessages();

  void OnAck(uint64_t sequence);
  void OnAnswer(uint64_t sequence, bool accepted);

  /// Prepares what must be sent, or sent again, on a new connection.
  Errors OnWelcome(const v1::Welcome& welcome);

  /// No answer will come any more.
  Errors Abandon(const std::string& reason) { return GiveUpThrough(sequence_, reason); }

  bool empty() const { return items_.empty(); }
  bool overflowed() const { return bytes_ > 2 * kMostBytes; }

 private:
  struct Item {
    uint64_t confirmed_by;  // the sequence number whose ack covers it
    std::string bytes;
    size_t counted = 0;  // towards `kMostBytes`
  };

  void Queue(const v1::ClientMessage& message);
  Errors GiveUpThrough(uint64_t last, const std::string& reason);

  v1::Role role_;
  Recall recall_;
  std::deque<Item> items_;
  size_t sent_ = 0;  // of `items_`, on this connection
  size_t bytes_ = 0;
  uint64_t sequence_ = 0;
  std::map<uint64_t, v1::ClientMessage> unanswered_;
  bool welcomed_ = false;
  bool dropped_snapshots_ = false;
  bool dropped_game_data_ = false;  // since the last key that was queued
  bool has_ended_ = false;
};

}  // namespace camdirector::client
