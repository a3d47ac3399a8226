#pragma once

#include "rigs/aim.h"
#include "rigs/rig.h"

namespace camdirector {

struct FramingSettings {
  std::optional<Vec2> screen;  // empty to leave the subject where the rig puts it
  Vec2 dead_zone;              // shares of the frame's width and height
  Vec2 soft_zone;
  Seconds half_life;
  Seconds lead;
  Seconds lead_half_life;
};

/// Composes one subject. Before the rig, it decides where the rig sees the subject, so that a dead
/// zone stills the position as well as the aim. After it, it aims.
class Framing {
 public:
  /// The context's `slack`. `last` is the shot of the tick before.
  Vec3 Slack(const FramingSettings& settings, const RigContext& context, const Shot& last);

  /// Puts the subject at its place on screen, and never outside the safe area.
  void Compose(const std::optional<Vec2>& screen, const RigContext& context, Shot& shot);

  void SaveOrRestore(auto& state) { state(seen_at_, velocity_, aim_, overruled_); }

 private:
  Vec3 seen_at_{0};
  Vec3 velocity_{0};  // m/s, level
  Aim aim_;
  bool overruled_ = false;  // the rig's aim, on the tick before
};

}  // namespace camdirector
