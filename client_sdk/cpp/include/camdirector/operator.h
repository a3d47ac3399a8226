#pragma once

#include "camdirector/spectator.h"

namespace camdirector::client {

/// Runs the show: watches without the public delay, and switches, steers and edits the session's
/// cameras. A command given while the link is down fails, so that it cannot surprise anyone later.
class Operator : public Spectator {
 public:
  explicit Operator(const Options& options) : Spectator(options, Role::kOperator) {}

  /// Cuts `program` to a camera.
  RequestId Take(const std::string& camera);

  /// Adds a camera, or replaces the one with its name. `toml` holds the keys of one camera.
  RequestId PutCamera(const std::string& toml);
  RequestId RemoveCamera(const std::string& camera);
};

}  // namespace camdirector::client
