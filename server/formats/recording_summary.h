#pragma once

#include "formats/recording.h"

namespace camdirector {

/// Reads all of a recording, and says what is in it, for people.
std::string Summarise(Recording& recording);

}  // namespace camdirector
