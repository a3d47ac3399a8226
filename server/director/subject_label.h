#pragma once

#include "director/plan.h"
#include "rigs/camera.h"

namespace camdirector {

/// Says whom a director's own shot is of. The camera may pass from one figure to another at any
/// time, but a name that an overlay shows must stay long enough to be read.
class SubjectLabel {
 public:
  /// Fills in the picture's subject. `cut` says that the shot starts.
  void Update(const PlannedShot& shot, bool cut, const WorldView& world, Picture& picture);

  Micros kept_until() const { return since_ + kReadable; }

  void SaveOrRestore(auto& state) { state(id_, info_, since_, outdated_); }

 private:
  static constexpr Micros kReadable = std::chrono::milliseconds(1500);

  EntityId id_ = 0;
  std::shared_ptr<const EntityInfo> info_;
  Micros since_ = -kMaxGameTime;
  bool outdated_ = true;  // it is from an earlier shot
};

}  // namespace camdirector
