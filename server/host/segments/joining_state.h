#pragma once

#include <map>
#include <optional>

#include "host/segments/segment_file.h"

namespace camdirector {

/// Follows a feed's messages, and keeps what a client that joins later must be told first: the
/// session, the entities' descriptions, and the game data from its last key on.
class JoiningState {
 public:
  struct Messages {
    std::vector<SharedMessage> all;
    size_t new_bytes = 0;  // of those that the last `Take` did not have
  };

  /// With more game data than `most_data_bytes` since a key, a client waits for the next one.
  explicit JoiningState(size_t most_data_bytes) : most_data_bytes_(most_data_bytes) {}

  void Note(const v1::ServerMessage& message);
  Messages Take();

  /// Null before the session is on air.
  const v1::SessionInfo* info() const { return info_ ? &info_->session_info() : nullptr; }

 private:
  SharedMessage Keep(v1::ServerMessage message);
  void NoteGameData(const v1::ServerMessage& message);

  size_t most_data_bytes_;
  SharedMessage info_;
  std::optional<std::string> described_feed_;
  std::map<uint64_t, v1::Spawn> entities_;
  SharedMessage descriptions_;  // of `entities_`; null if they have changed since
  std::vector<SharedMessage> game_data_;
  size_t data_bytes_ = 0;
  size_t new_bytes_ = 0;
};

}  // namespace camdirector
