#pragma once

#include <vector>

#include "director/director_settings.h"
#include "director/dolly.h"

namespace camdirector {

/// Keeps account of the time that a director owes to each kind of shot that has a share, so that
/// its plans make up for it.
class Shares {
 public:
  /// `camera` is empty for the director's own.
  void NoteShown(const CameraHandle& camera, Ride ride, Seconds elapsed,
                 const DirectorSettings& settings);

  /// What to add to the worth of a cell from there. It is negative for a kind that has had too
  /// much.
  double BonusFor(const CameraHandle& camera, Ride ride, const DirectorSettings& settings) const;

  void SaveOrRestore(auto& state) { state(owed_); }

 private:
  /// In seconds: for each of the settings' `shares`, then for all other shots, then for eyes.
  std::vector<double> owed_;
};

}  // namespace camdirector
