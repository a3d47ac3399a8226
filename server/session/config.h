#pragma once

#include <string>

#include "camdirector/v1/config.pb.h"
#include "math/axes.h"
#include "session/limits.h"
#include "session/refusal.h"

namespace camdirector {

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

/// Checks a config against the schema's ranges, and fills in every default.
v1::SessionConfig CompleteConfig(v1::SessionConfig config, const Limits& limits);

/// The same for one camera. Keys in errors start with `key`.
v1::CameraConfig CompleteCamera(v1::CameraConfig camera, const Limits& limits,
                                const std::string& key = "camera");

/// `base` with every setting that `changes` has. Lists and targets are replaced whole.
v1::CameraConfig Overlay(v1::CameraConfig base, const v1::CameraConfig& changes);

/// Rewrites a camera's world positions in other axes.
void ConvertPositions(v1::CameraConfig& camera, Axes from, Axes to);

/// Unspecified axes are Unity's.
Axes AxesOf(v1::Axes axes);

/// Null if there is none.
const v1::CameraConfig* FindCamera(const v1::SessionConfig& config, std::string_view name);

/// A refusal that lists the cameras there are.
Refusal NoSuchCamera(const v1::SessionConfig& config, std::string_view name);

}  // namespace camdirector
