#pragma once

#include "math/spline.h"
#include "rigs/head.h"

namespace camdirector {

struct PathKey {
  Seconds time;
  Vec3 position;
  std::optional<Vec3> look_at;
  YawPitch angles;  // without `look_at`
  double fov;       // degrees

  bool operator==(const PathKey&) const = default;
};

struct PathSettings {
  std::vector<PathKey> keys;  // in order of time
  bool loop;
  bool relative;  // times count from the camera's start
  bool look_at_target;

  bool operator==(const PathSettings&) const = default;
};

/// Moves through keyframes in game time, and rests before the first and after the last.
class PathRig final : public RigWith<PathSettings> {
 public:
  using RigWith::RigWith;

  Films films() const override { return settings().look_at_target ? Films::kOne : Films::kNobody; }
  Mount mount() const override { return Mount::kHead; }
  Shot Update(const RigContext& context) override;
  void SaveOrRestore(StateArchive& state) override;

 private:
  struct Curves {
    bool seamless;  // it loops, and the last key equals the first
    Spline position;
    Spline aim_and_zoom;            // yaw, pitch, and the logarithm of the field of view
    std::optional<Spline> look_at;  // if every key has one
  };

  void Retuned(const Settings& before) override;
  Curves Fit() const;

  /// Seconds since the first key, or since the loop last came round.
  double Progress(const RigContext& context);

  Curves curves_ = Fit();
  std::optional<Micros> start_;
  double lap_ = 0;
  Aim aim_;
  Head head_;
};

}  // namespace camdirector
