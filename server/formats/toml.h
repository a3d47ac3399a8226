#pragma once

// toml++ frees a tree by recursion, so its depth is bounded: here, and by the dots in a line.
#define TOML_MAX_NESTED_VALUES 8
#define TOML_HEADER_ONLY 1

// Text such as "[=]" breaks assertions in its parser, just before the parser reports the error
// properly. So they must neither abort nor, as under NDEBUG, be assumed to hold.
#define TOML_ASSERT(condition) static_cast<void>(sizeof(condition))
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")
