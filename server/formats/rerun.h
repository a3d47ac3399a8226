#pragma once

#include "formats/recording.h"
#include "formats/renderer.h"

namespace camdirector {

enum class Rerun : uint8_t {
  kOutputs,         // only the stored frames of switched outputs, with no world
  kAll,             // the log is run again too, for the cameras and the world
  kAllWithReplays,  // for outputs, with the world that they show; cameras may start anew
};

/// Shows the ticks of a recording as they aired. After a loss, each feed that had to start anew
/// has a cut.
void RunAgain(Recording& recording, Rerun what, Span span, const ShowTick& show);

}  // namespace camdirector
