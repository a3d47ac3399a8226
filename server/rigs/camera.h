#pragma once

#include <functional>
#include <memory>

#include "rigs/bearings.h"
#include "rigs/picture_check.h"
#include "rigs/stages.h"
#include "rigs/target_picker.h"

namespace camdirector {

struct CameraSpec {
  TargetFilter targets;
  Lens lens;
  BearingSettings bearings;
  StageSettings stages;
  std::function<std::unique_ptr<Rig>()> make_rig;
};

/// Who chooses an output's shots. Numbered as in the schema.
enum class Control : uint8_t { kNone, kRules, kDirector, kTaken, kHeld };

inline constexpr int kNoCamera = -1;

/// A place among the cameras, as a `Picture` holds it.
inline int PlaceInPicture(std::optional<size_t> place) {
  return place ? static_cast<int>(*place) : kNoCamera;
}

/// What one feed shows on one tick.
struct Picture {
  Shot shot;
  uint32_t shot_number = 0;  // counts the feed's cuts; set by whoever airs the feed
  bool cut = false;          // this tick starts the shot
  bool target_lost = false;
  bool out_of_frame = false;  // a limit keeps a target out of the safe area
  uint8_t faults = 0;         // one bit for each `PictureFault`
  EntityId subject = 0;
  std::shared_ptr<const EntityInfo> subject_info;
  uint64_t input_number = 0;

  // On a switched output, by their place among the session's cameras.
  int camera = kNoCamera;
  int blend_from = kNoCamera;
  float blend_share = 1;  // of `camera` in the pose
  Control control = Control::kNone;
  bool worth_showing = false;  // it is an inset, and shows something that its main output misses
};

/// One tick, as cameras and outputs see it.
struct Moment {
  const WorldView& world;
  std::span<const GameEvent> events;  // that come to air on it
  Seconds length;
  bool stepped;                      // game time advanced
  const WorldView* ahead = nullptr;  // the same instant, with the session's longest foresight
  std::span<const GameEvent* const> coming;  // events before its horizon, by time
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

  /// While game time stands still so does the camera, until someone touches
  /// it. A stall therefore leaves no mark on later poses.
  const Picture& Update(const Moment& moment);

  const Picture& picture() const { return picture_; }
  const TargetFilter& targets() const { return spec_.targets; }
  bool ever_had_target() const { return ever_had_target_; }

  /// It must have the spec that it had when it was saved.
  void SaveOrRestore(auto& state) {
    rig_->SaveOrRestoreWithCut(state);
    state(spec_.targets, bearings_, stages_, check_, picker_, latch_, picture_, rig_is_new_,
          retargeted_, touched_, on_air_, ever_had_target_);
    state.Require(picture_.camera == kNoCamera && picture_.blend_from == kNoCamera);
  }

 private:
  void Film(const Moment& moment, std::span<const Target> targets, const Steering& input);

  /// Runs the rig and its stages. The context and the result are in the world's axes.
  Stages::Result Shoot(RigContext context, std::span<const GameEvent> events);
  void Check(const RigContext& context);
  bool FilmsInSubjectsAxes() const {
    return spec_.bearings.up_from_subject && rig_->mount() != Rig::Mount::kHead;
  }

  CameraSpec spec_;
  std::unique_ptr<Rig> rig_;
  Bearings bearings_;
  Stages stages_;
  PictureCheck check_;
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
