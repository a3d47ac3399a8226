#pragma once

#include <memory>
#include <string>
#include <vector>

#include "director/switcher.h"
#include "session/limits.h"
#include "session/tick_output.h"

namespace camdirector {

/// The cameras' side of a session: its config, the cameras that it names, and `program`.
/// A command that it refuses changes nothing.
class Lineup {
 public:
  Lineup(std::shared_ptr<const v1::SessionConfig> config, const Limits& limits);

  /// `config` is complete. Cameras that keep their name and rig keep their motion.
  void Install(std::shared_ptr<const v1::SessionConfig> config);

  /// `axes` are those of the world positions in the command.
  void Apply(const v1::ClientMessage& command, v1::Axes axes);

  void SnapAll();

  /// Runs every camera, and fills in the pictures of `output`.
  void Film(const WorldView& world, bool stepped, TickOutput& output);

  /// A warning for each camera that has by now filmed for long with no target, once.
  std::vector<std::string> TakeWarnings();

  const std::shared_ptr<const v1::SessionConfig>& config() const { return config_; }

 private:
  struct Slot {
    Camera camera;
    uint32_t steps = 0;
  };

  void SetConfig(const v1::SessionConfig& config);
  void PutCamera(v1::CameraConfig camera);
  void RemoveCamera(const std::string& name);
  int IndexOf(const std::string& name) const;

  const Limits& limits_;
  std::shared_ptr<const v1::SessionConfig> config_;
  std::vector<Slot> slots_;  // in the config's order
  Switcher program_;
  std::vector<std::string> warnings_;
};

}  // namespace camdirector
