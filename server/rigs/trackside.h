#pragma once

#include "rigs/head.h"

namespace camdirector {

struct TracksideSettings {
  std::vector<Vec3> positions;
  Seconds lead;      // it picks by where the target will be this much later
  Seconds min_shot;  // between hand-overs
};

/// A row of tripods that hand a target on, with a cut.
class TracksideRig final : public RigWith<TracksideSettings> {
 public:
  using RigWith::RigWith;

  Mount mount() const override { return Mount::kHead; }
  bool stands() const override { return true; }
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  void Retuned(const Settings& before) override;
  size_t Best(const RigContext& context) const;

  size_t post_ = 0;
  Micros since_{0};  // game time of the last hand-over
  Head head_;
};

}  // namespace camdirector
