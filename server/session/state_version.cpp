#include "session/state_version.h"

namespace camdirector {

uint64_t StateVersion() { return CAMDIRECTOR_STATE_VERSION; }

}  // namespace camdirector
