#pragma once

#include <random>

#include "camdirector/cluster/v1/journal.pb.h"
#include "session/instant.h"
#include "session/saved_state.h"

namespace camdirector {

// The short name `node` for the messages between nodes, and helpers to fill them in. The whole
// cluster layer uses them.

namespace node = cluster::v1;

/// A random number above 0, wide enough to serve as an id that is unique among nodes.
inline uint64_t RandomNumber() {
  std::random_device random;
  return std::uniform_int_distribution<uint64_t>(1)(random);
}

inline Instant InstantOf(const node::Instant& message) {
  return {message.epoch(), Micros(message.time_us())};
}

inline void Encode(Instant instant, node::Instant& message) {
  message.set_epoch(instant.epoch);
  message.set_time_us(instant.time.count());
}

}  // namespace camdirector
