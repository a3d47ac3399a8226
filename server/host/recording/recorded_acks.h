#pragma once

#include <deque>

#include "host/senders/participants.h"

namespace camdirector {

class Recorder;

/// Holds back the acks to a recorded session's senders until their messages are in the file. If the
/// server is killed, they then send again all that it lost. `SessionHost` owns it.
class RecordedAcks {
 public:
  /// Will acknowledge all that the senders have sent so far, once that standing is written.
  void Hold(const Participants& participants, uint64_t standing, WallTime now);

  /// Sends those that are due, and returns when to call again.
  WallTime Send(const Recorder& recorder, WallTime now);

 private:
  struct Held {
    uint64_t standing;
    WallTime latest;  // a slow disk must not fill the senders' buffers
    std::vector<std::pair<std::weak_ptr<Client>, uint64_t>> sequences;
  };

  std::deque<Held> held_;
  std::map<SenderId, uint64_t> last_held_;  // sequence numbers
};

}  // namespace camdirector
