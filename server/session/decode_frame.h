#pragma once

#include "camdirector/v1/server.pb.h"
#include "director/camera_bank.h"
#include "director/replay.h"

namespace camdirector {

// Reads back frames that a server wrote in the core's own axes, and checks nothing. A cluster's
// `TickReader` uses it for relayed ticks, and formats/rerun.cpp for recorded ones.

inline Vec3 VectorOf(const v1::Vec3& v) { return {v.x(), v.y(), v.z()}; }

/// The picture's positions still include the frame's origin offset, if it has one.
Picture DecodePicture(const v1::Frame& frame, const Feeds& feeds);

ReplayClock DecodeReplay(const v1::Replaying& message);

}  // namespace camdirector
