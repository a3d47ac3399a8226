#pragma once

#include <string>

#include "camdirector/v1/config.pb.h"

namespace camdirector {

/// A complete config as a TOML file that reads back to the same. Defaults are left out.
std::string ConfigToToml(v1::SessionConfig config);

}  // namespace camdirector
