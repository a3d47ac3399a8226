#pragma once

#include "camdirector/v1/server.pb.h"
#include "director/camera_bank.h"
#include "director/replay.h"

namespace camdirector {

// These read what a server wrote in the core's own axes, and check nothing.

inline Vec3 VectorOf(const v1::Vec3& v) { return {v.x(), v.y(), v.z()}; }

/// With any origin still in its positions.
Picture DecodePicture(const v1::Frame& frame, const Feeds& feeds);

ReplayClock DecodeReplay(const v1::Replaying& message);

}  // namespace camdirector
