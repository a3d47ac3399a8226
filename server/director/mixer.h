#pragma once

#include "director/blend.h"
#include "director/camera_bank.h"

namespace camdirector {

/// Takes an output from camera to camera. Every camera in a blend stays live, and a blend that is
/// interrupted runs on beneath the next.
class Mixer {
 public:
  /// Going back to the camera that a blend is leaving runs that blend backwards.
  void Go(const CameraHandle& camera, Transition transition, const CameraBank& bank,
          const Moment& moment);

  Picture Update(const CameraBank& bank, const Moment& moment);

  /// Where it is, or is going. Empty before the first `Go`.
  const CameraHandle& camera() const { return camera_; }

  void SaveOrRestore(auto& state) { state(camera_, layers_, last_, cut_); }

 private:
  struct Layer {
    CameraHandle camera;
    Shot shot;  // its latest, which holds if the camera is removed
    Transition transition;
    double progress = 1;  // 0 to 1
    bool backwards = false;
    Blend blend;

    double share() const { return Pace(transition.curve, progress); }
  };

  void CutToCamera(const CameraBank& bank);
  void Advance(Seconds elapsed);

  /// False if a camera in the mix has cut, or no longer has a lens that can be mixed.
  bool Refresh(const CameraBank& bank);
  void Describe(Picture& picture) const;

  CameraHandle camera_;
  std::vector<Layer> layers_;  // each is mixed over all before it
  std::optional<Shot> last_;
  bool cut_ = false;
};

}  // namespace camdirector
