#pragma once

#include "formats/recording.h"
#include "formats/renderer.h"

namespace camdirector {

enum class Rerun : uint8_t {
  kOutputs,         // only the stored frames of switched outputs, with no world
  kAll,             // the log is run again too, for the cameras and the world
  kAllWithReplays,  // and from early enough for the world that replays in the span show
};

/// Shows the ticks of a recording as they aired. The first after a seek or a loss is a cut on each
/// feed that had to start anew.
void RunAgain(Recording& recording, Rerun what, Span span, const ShowTick& show);

}  // namespace camdirector
