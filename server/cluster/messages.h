#pragma once

#include <random>

#include "camdirector/cluster/v1/journal.pb.h"
#include "session/instant.h"

namespace camdirector {

namespace node = cluster::v1;

/// Above 0, and unique among nodes.
inline uint64_t RandomNumber() {
  std::random_device random;
  return std::uniform_int_distribution<uint64_t>(1)(random);
}

inline Instant InstantOf(const node::Instant& message) {
  return {message.epoch(), Micros(message.time_us())};
}

/// The first that a session started from it can show. The log's opening comes before all.
inline Instant InstantOf(const v1::Keyframe& keyframe) {
  if (keyframe.entries().empty()) return {};
  return {keyframe.epoch(), Micros(keyframe.time_us())};
}

inline void Encode(Instant instant, node::Instant& message) {
  message.set_epoch(instant.epoch);
  message.set_time_us(instant.time.count());
}

}  // namespace camdirector
