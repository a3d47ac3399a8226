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

  /// Keeps an output on its present shot until `Release`.
  RequestId Hold(const std::string& output = "program");

  /// Narrows whom an output's director shows, until `Release`. Targets with no item set no limit.
  RequestId Restrict(const Targets& only, const Targets& exclude = {},
                     const std::string& output = "program");

  /// Gives an output back to its director, sequence or priorities.
  RequestId Release(const std::string& output = "program");

  /// Adds a camera, or replaces the one with its name. `toml` holds the keys of one camera.
  RequestId PutCamera(const std::string& toml);
  RequestId RemoveCamera(const std::string& camera);
};

}  // namespace camdirector::client
