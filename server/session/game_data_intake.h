#pragma once

#include "session/limits.h"
#include "session/sender.h"
#include "session/timeline.h"

namespace camdirector {

/// Adds a publisher's game data to the newest epoch's log. It keeps out the deltas that no client
/// could use, and warns a game that sends too few keys. `Intake` owns it.
class GameDataIntake {
 public:
  /// What it knows of the data of one epoch.
  struct Stream {
    SenderId sender = 0;  // of the last data; 0 before any
    bool wants_key = true;
    std::optional<Micros> latest;    // of the times in the log
    Micros reached = Micros::min();  // as in the last `GameDatum`
    uint64_t key = 0;                // the number of the last key
    Micros key_time{0};
    size_t span = 0;  // bytes from that key on
    bool warned_of_no_key = false;
    bool warned_of_time = false;
    bool warned_of_span = false;
  };

  /// The message has passed `Intake`'s checks. Returns a warning for the publisher, or "".
  std::string Add(SenderId sender, const v1::GameData& message, const Limits& limits, Epoch& epoch);

  /// Some of that sender's data is missing, so its deltas are of no use until its next key.
  void Break(SenderId sender) {
    if (sender == stream_.sender) stream_.wants_key = true;
  }

  const Stream& stream() const { return stream_; }

  /// Restoring gives the items that the epoch has the numbers that they had.
  void SaveOrRestore(StateArchive& state, Epoch& epoch);

 private:
  std::string WarningOfTooFewKeys(Micros time, const Limits& limits);

  Stream stream_;
};

}  // namespace camdirector
