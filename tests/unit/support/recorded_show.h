#pragma once

#include "formats/recording.h"
#include "host/recording/recording_thread.h"
#include "support/simulated_room.h"

namespace camdirector {

/// Bytes in a file of their own, for as long as it lives.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view bytes);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  /// Its warnings go to `faults`.
  Recording Open();

  std::string path;
  std::string faults;
};

/// A session with two publishers on jittery links, a level, an origin shift, a pause, a config
/// change, an operator's cuts, a replay and a second epoch, as it aired and as it was recorded.
struct RecordedShow {
  static constexpr std::array kFeeds{"main", "wide", "free", "program", "preview"};

  RecordedShow();

  std::string bytes;
  std::map<std::string, std::vector<v1::Frame>> aired;
};

}  // namespace camdirector
