#pragma once

#include <chrono>

#include "peer.h"
#include "play.h"

namespace camdirector::bench {

struct Load {
  Dialect dialect = Dialect::kTcp;
  uint16_t port = 0;       // for the spectators
  uint16_t game_port = 0;  // for the games
  bool tls = false;
  Play play;
  int sessions = 1;
  int spectators = 1;  // of each session
  double batch = 0;    // s
  bool in_step = false;
  size_t frame_bytes = 0;  // of a stand-in frame
  double seconds = 3;
};

/// Prints `connected` and waits for a line; prints `measuring` and `measured` round the time that
/// counts; then prints its figures as JSON, and waits for its input to end.
void RunLoad(const Load& load);

/// The yardstick. Prints its port, accepts the spectators and then a game, and passes each of the
/// game's frames to them with one send() each.
void RunBareSender(int spectators);

}  // namespace camdirector::bench
