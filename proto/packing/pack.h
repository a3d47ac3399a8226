#pragma once

#include "camdirector/v1/segments.pb.h"
#include "packing/gzip.h"

namespace camdirector::packing {

// The form of segments, and of a stream's `packed` messages. docs/protocol.md describes it.

/// Takes a pack with whole `messages` and its `millimetre`, and returns its bytes. Lengths are
/// rounded to a millimetre or less, and rotations by under 0.01 degrees.
std::string Pack(v1::Pack pack);

/// The reverse. Throws `Damaged`.
v1::Pack Unpack(std::string_view bytes);

}  // namespace camdirector::packing
