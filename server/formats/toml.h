#pragma once

// toml++ frees a tree by recursion, so its depth is bounded: here, and by the dots in a line.
#define TOML_MAX_NESTED_VALUES 8
#define TOML_HEADER_ONLY 1
#include <toml++/toml.h>
