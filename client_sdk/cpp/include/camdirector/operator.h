#pragma once

#include "camdirector/spectator.h"

namespace camdirector::client {

enum class Curve : uint8_t { kEaseInOut = 1, kLinear, kEaseIn, kEaseOut };

struct TakeOptions {
  std::string output = "program";
  std::optional<double> duration;  // s of blend; 0 cuts; empty for the config's rules
  Curve curve = Curve::kEaseInOut;
  bool lasting = false;  // no director takes the output back when the operators have gone
};

struct OverruleOptions {
  std::string output = "program";
  bool lasting = false;  // as for a take
};

struct ReplayOptions {
  std::string output = "program";
  std::string camera;            // a configured camera or a slot; empty for the output's
  std::optional<GameTime> from;  // in the epoch on air; empty to go by `back`
  double back = 5;               // s before the time on air
  std::optional<GameTime> to;    // empty for the time on air
  double speed = 1;              // 0.1 to 2, or 0 for a still of the start
  EntityId subject = 0;          // for the camera to film; 0 for its own targets
};

/// Runs the show: watches without the public delay, and switches, steers and edits the session's
/// cameras. A command given while the link is down fails, so that it cannot surprise anyone later.
class Operator : public Spectator {
 public:
  explicit Operator(const Options& options) : Spectator(options, Role::kOperator) {}

  /// Puts a camera on an output until `Release`. With no name, it swaps with `preview`.
  RequestId Take(const std::string& camera, const TakeOptions& options = {});

  /// Keeps an output on its present shot until `Release`.
  RequestId Hold(const OverruleOptions& options = {});

  /// Narrows whom an output's director shows, until `Release`. Targets with no item set no limit.
  RequestId Restrict(const Targets& only, const Targets& exclude = {},
                     const OverruleOptions& options = {});

  /// Gives an output back to its director, sequence or priorities.
  RequestId Release(const std::string& output = "program");

  /// Turning a director on also releases its output.
  RequestId SetDirector(bool enabled, const std::string& output = "program");

  /// Plays a range of the recent past on an output, which then returns to the live picture.
  RequestId Replay(const ReplayOptions& options);
  RequestId StopReplay(const std::string& output = "program");

  /// Adds a camera, or replaces the one with its name. `toml` holds the keys of one camera.
  RequestId PutCamera(const std::string& toml);
  RequestId RemoveCamera(const std::string& camera);
};

}  // namespace camdirector::client
