#pragma once

#include <map>
#include <optional>
#include <vector>

#include "camdirector/v1/client.pb.h"

namespace camdirector::client {

/// What a client has told the server that still holds, for telling a server that has forgotten.
class Recall {
 public:
  void Note(const v1::ClientMessage& message);

  /// Messages that bring a new session or connection to the same state.
  std::vector<v1::ClientMessage> Restore(v1::Role role) const;

  /// The last pose of every entity, in one snapshot or two.
  std::vector<v1::ClientMessage> Poses() const;

 private:
  struct KnownEntity {
    v1::Spawn spawn;
    std::vector<double> position;  // empty before its first snapshot
    std::vector<float> rotation;
    std::vector<float> aim;
  };

  struct KnownFeed {
    std::optional<v1::ClientMessage> open;
    std::optional<v1::ClientMessage> subscribe;
    std::optional<v1::ClientMessage> retarget;
  };

  void NoteSnapshot(const v1::Snapshot& snapshot);
  void NoteEdit(v1::ClientMessage message);

  std::map<uint64_t, KnownEntity> entities_;
  int64_t time_us_ = 0;
  bool paused_ = false;
  std::optional<std::string> epoch_label_;
  std::vector<v1::ClientMessage> edits_;  // of the config, in order
  std::vector<v1::ClientMessage> level_;  // its parts
  std::map<std::string, KnownFeed> feeds_;
};

}  // namespace camdirector::client
