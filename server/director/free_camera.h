#pragma once

#include "director/director_settings.h"
#include "director/plan.h"
#include "director/subject_label.h"
#include "math/calm_path.h"
#include "rigs/camera.h"
#include "rigs/escort.h"

namespace camdirector {

/// A director's own camera. On a shot's dolly, or as an escort, it plans its pan, tilt and zoom so
/// that they are calm and have the right subjects in frame. It can also be in a subject's eyes.
class FreeCamera {
 public:
  /// `cut` starts the shot. `may_cut` lets an escort cut to catch up with its subject.
  const Picture& Update(const PlannedShot& shot, bool cut, bool may_cut, const WorldView& world,
                        Seconds tick_length, const DirectorSettings& settings);
  const Picture& picture() const { return picture_; }

  /// Whom it is following, or 0. The picture's subject changes less often.
  EntityId lead() const { return lead_; }

  /// The time until which the picture's subject will not change.
  Micros named_until() const { return label_.kept_until(); }

  /// Lets the picture's subject change at once.
  void ForgetSubject() { label_ = {}; }

  void SaveOrRestore(auto& state) {
    state(yaw_, pitch_, zoom_, planned_, filmed_, escort_, last_ridden_, label_, lead_, picture_);
  }

 private:
  void Plan(const PlannedShot& shot, const Outlook& outlook, const WorldView& world,
            const DirectorSettings& settings);
  void Aim(const PlannedShot& shot, bool cut, const WorldView& world, Seconds tick_length,
           const DirectorSettings& settings);
  void NoteLead(const PlannedShot& shot, const WorldView& world, double height);
  bool HasJumped(const Actor& rider, const WorldView& world) const;
  Vec3 EyeAt(const PlannedShot& shot, Micros time, const WorldView& world) const;

  CalmPath yaw_;  // unwrapped
  CalmPath pitch_;
  CalmPath zoom_;  // the logarithm to base 2 of the lens's slope
  Micros planned_{0};
  Micros filmed_{0};
  Escort escort_;
  std::array<uint64_t, 3> last_ridden_{};  // an id, its life, and its stretch in that
  SubjectLabel label_;
  EntityId lead_ = 0;
  Picture picture_;
};

}  // namespace camdirector
