#pragma once

#include "camdirector/v1/config.pb.h"
#include "math/axes.h"
#include "session/limits.h"
#include "session/refusal.h"

namespace camdirector {

// Walks any part of a config by what the schema says of each field: its default, range and unit.
// `CompleteConfig` is built on it, and commands, private cameras and the TOML reader use it too.

/// A refusal of one key of a config.
class ConfigError : public Refusal {
 public:
  ConfigError(std::string key, const Refusal& cause)
      : Refusal(cause.code(), "{}: {}", key, cause.what()), key_(std::move(key)) {}

  /// Such as `cameras[0].chase.distance`.
  const std::string& key() const { return key_; }

 private:
  std::string key_;
};

template <typename... Args>
ConfigError Invalid(std::string key, fmt::format_string<Args...> format, Args&&... args) {
  return {std::move(key), Refusal(v1::CODE_INVALID, format, std::forward<Args>(args)...)};
}

/// Runs a check, and blames `key` for what it refuses.
template <typename Check>
void Blame(const std::string& key, const Check& check) {
  try {
    check();
  } catch (const Refusal& cause) {
    throw ConfigError(key, cause);
  }
}

/// Fills in defaults and checks ranges, in a message and all below it. Keys start with `key`.
void CompleteSettings(google::protobuf::Message& message, const Limits& limits,
                      const std::string& key);

template <typename Table>
Table WithDefaults(Table table) {
  CompleteSettings(table, {}, "");
  return table;
}

/// `base` with every setting that `changes` has. Lists and targets are replaced whole.
v1::CameraConfig Overlay(v1::CameraConfig base, const v1::CameraConfig& changes);

/// Rewrites the world positions in a message and all below it in other axes.
void ConvertPositions(google::protobuf::Message& message, Axes from, Axes to);

/// Adds an offset, in the core's axes, to every world position of a config.
void ShiftPositions(v1::SessionConfig& config, const Vec3& offset);

}  // namespace camdirector
