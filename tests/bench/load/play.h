#pragma once

#include "camdirector/v1/server.pb.h"

namespace camdirector::bench {

inline constexpr int kTickRate = 60;

/// A match whose right poses are known: entities run side by side, turning as they go.
struct Play {
  int entities = 1;
  int cameras = 1;  // the five classic rigs in turn; the first follows entity 1
  int rate = 60;    // snapshots a second
  double delay = 0;

  std::string Config() const;
  v1::ClientMessage Hello(const std::string& session) const;
  v1::ClientMessage Snapshot(int64_t number) const;
  static v1::ClientMessage Spawn(int id);
};

/// The first camera's frame on a step, made without camdirector, and padded to `bytes`.
std::string StandInFrame(int64_t step, size_t bytes);

/// It is the first camera's, to a millimetre.
bool IsRight(const v1::Frame& frame);

}  // namespace camdirector::bench
