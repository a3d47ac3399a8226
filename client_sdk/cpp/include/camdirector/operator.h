#pragma once

#include "camdirector/spectator.h"

namespace camdirector::client {

enum class Curve : uint8_t { kEaseInOut = 1, kLinear, kEaseIn, kEaseOut };

struct TakeOptions {
  std::string output = "program";
  std::optional<double> duration;  // s of blend; 0 cuts; empty for the config's rules
  Curve curve = Curve::kEaseInOut;
};

/// Runs the show: watches without the public delay, and switches, steers and edits the session's
/// cameras. A command given while the link is down fails, so that it cannot surprise anyone later.
class Operator : public Spectator {
 public:
  explicit Operator(const Options& options) : Spectator(options, Role::kOperator) {}

  /// Puts a camera on an output until `Release`. With no name, it swaps with `preview`.
  RequestId Take(const std::string& camera, const TakeOptions& options = {});

  /// Gives an output back to its config.
  RequestId Release(const std::string& output = "program");

  /// Adds a camera, or replaces the one with its name. `toml` holds the keys of one camera.
  RequestId PutCamera(const std::string& toml);
  RequestId RemoveCamera(const std::string& camera);
};

}  // namespace camdirector::client
