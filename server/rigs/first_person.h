#pragma once

#include "rigs/rig.h"

namespace camdirector {

struct FirstPersonSettings {
  Vec3 offset;            // m from the target to the eye, in the target's axes
  Seconds aim_half_life;  // calms a player's flicks
  bool at_eyes = false;   // the offset was left as it suits a person, and is not a cockpit's
};

/// Rides a target and looks where it faces.
class FirstPersonRig final : public RigWith<FirstPersonSettings> {
 public:
  using RigWith::RigWith;

  Mount mount() const override { return Mount::kEye; }
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  Quat rotation_ = kIdentity;
};

}  // namespace camdirector
