#pragma once

#include "director/camera_bank.h"

namespace camdirector {

struct SelectorSettings {
  struct Ranked {
    CameraHandle camera;
    double priority;
  };

  struct Step {
    CameraHandle camera;
    Seconds hold;

    bool operator==(const Step&) const = default;
  };

  CameraHandle first;  // shown when nothing else decides
  std::vector<Ranked> ranked;
  std::vector<Step> sequence;
  bool loop = true;
  Seconds patience{0};  // with a camera that has lost its target
};

/// Decides which camera an output shows: the one taken, or else the sequence's, or else the one of
/// highest priority. That last is also the fall-back for a camera with no target.
class Selector {
 public:
  void Configure(SelectorSettings settings);
  void Take(const CameraHandle& camera);

  /// Shows a camera until something else decides.
  void RestOn(const CameraHandle& camera) { current_ = camera; }
  void Release() { taken_ = {}; }

  const CameraHandle& wanted() const { return taken_; }
  Seconds patience() const { return settings_.patience; }
  bool CanFallBack(const CameraBank& bank) const { return HighestPriority(bank) != nullptr; }
  bool taken() const { return !taken_.empty(); }

  /// Lets go of cameras that have been removed.
  void KeepTo(const CameraBank& bank);

  const CameraHandle& Choose(const CameraBank& bank, const Moment& moment);

  /// As last chosen or taken; before either, the one that it starts on.
  const CameraHandle& camera() const { return current_.empty() ? settings_.first : current_; }

  void SaveOrRestore(auto& state) { state(taken_, current_, lost_for_, step_, held_); }

 private:
  const CameraHandle& InSequence(const CameraBank& bank, Seconds elapsed);
  const CameraHandle* HighestPriority(const CameraBank& bank) const;

  SelectorSettings settings_;
  CameraHandle taken_;
  CameraHandle current_;
  Seconds lost_for_{0};  // the current camera has had no target
  size_t step_ = 0;
  Seconds held_{0};  // the step has been shown
};

}  // namespace camdirector
