#pragma once

#include <functional>
#include <memory>

#include "rigs/target_picker.h"

namespace camdirector {

struct CameraSpec {
  TargetFilter targets;
  Lens lens;
  std::function<std::unique_ptr<Rig>()> make_rig;
};

/// What one feed shows on one tick.
struct Picture {
  Shot shot;
  uint32_t shot_number = 0;
  bool cut = false;  // this tick starts the shot
  bool target_lost = false;
  EntityId subject = 0;
  std::shared_ptr<const EntityInfo> subject_info;
  uint64_t input_number = 0;
};

/// Runs a rig, and does what every rig needs: holds when the target is lost, cuts when it
/// teleports or returns, and lets stale input lapse.
class Camera {
 public:
  explicit Camera(CameraSpec spec);

  /// Keeps moving smoothly if the rig stays the same in kind, and otherwise cuts.
  void Retune(CameraSpec spec);
  void Retarget(TargetFilter targets);
  void Steer(const Steering& input);

  /// Clears all state, and cuts.
  void Snap();

  /// While game time stands still (`stepped` is false) so does the camera, until someone touches
  /// it. A stall therefore leaves no mark on later poses.
  const Picture& Update(const WorldView& world, Seconds tick_length, bool stepped);

  const Picture& picture() const { return picture_; }
  bool ever_had_target() const { return ever_had_target_; }

 private:
  void Film(const RigContext& context);

  CameraSpec spec_;
  std::unique_ptr<Rig> rig_;
  TargetPicker picker_;
  SteeringLatch latch_;
  Picture picture_;
  bool rig_is_new_ = true;
  bool retargeted_ = false;
  bool touched_ = true;  // since the last step
  bool on_air_ = false;
  bool ever_had_target_ = false;
};

}  // namespace camdirector
