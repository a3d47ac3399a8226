#pragma once

// The adapter protocol's forms of ids, enums and bytes, for the adapters that are written in C++.

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <nlohmann/json.hpp>
#include <span>

namespace camdirector::conformance {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

// Each in the order of the SDK's enum.
inline const Words kAxes{"", "unity", "godot", "unreal", "source", "gltf", "blender"};
inline const Words kBlocks{"both", "sight", "camera"};
inline const Words kFrameStates{"live", "paused", "stale"};
inline const Words kControls{"", "rules", "director", "taken", "held"};
inline const Words kLinkStates{"connecting", "connected", "reconnecting", "ended", "failed"};
inline const Words kCodes{
    "",         "malformed",     "invalid",       "not_found",     "forbidden",
    "limit",    "wrong_version", "no_session",    "session_ended", "replaced",
    "too_slow", "timed_out",     "shutting_down", "internal",      "unauthorized",
    "busy"};
inline const Words kReplyKinds{"done", "error", "warning"};
inline const Words kMethods{"interpolated", "extrapolated", "held"};

template <typename Enum>
const std::string& Word(Enum value, const Words& words) {
  return words.at(static_cast<size_t>(value));
}

inline int NumberOf(const std::string& word, const Words& words) {
  return static_cast<int>(std::ranges::find(words, word) - words.begin());
}

inline uint64_t IdOf(const Json& text) { return std::stoull(text.get<std::string>()); }
inline Json Asked(uint64_t request) { return {{"request", request}}; }
inline std::string BytesOf(const Json& hex) {
  return boost::algorithm::unhex(hex.get<std::string>());
}

inline std::string HexOf(const void* bytes, size_t count) {
  return boost::algorithm::hex_lower(count > 0 ? std::string(static_cast<const char*>(bytes), count)
                                               : "");
}

}  // namespace camdirector::conformance
