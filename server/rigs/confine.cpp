#include "rigs/confine.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace camdirector {
namespace {

constexpr int kBoundHalvings = 30;
constexpr double kLeastShare = 1e-3;  // of its size, that a frame is shrunk to

struct Bounds {
  Vec3 low{INFINITY};
  Vec3 high{-INFINITY};
};

/// Round the corners of the frame shrunk to `share`, where they meet a plane through the pivot.
/// Empty if one misses it.
std::optional<Bounds> Footprint(const Shot& shot, const Vec3& normal, double share) {
  const Lens& lens = shot.lens;
  Bounds bounds;
  for (const Vec2& corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
    const Vec3 across(corner * Vec2(lens.aspect, 1) * lens.HalfHeightAt(1) * share, 0);
    const Vec3 from =
        shot.pose.position + (lens.orthographic ? shot.pose.rotation * across : Vec3(0));
    const Vec3 way = shot.pose.rotation * (lens.orthographic ? kForward : across + kForward);
    if (glm::dot(way, normal) < 1e-6) return std::nullopt;
    const Vec3 point = from + way * (glm::dot(shot.pivot - from, normal) / glm::dot(way, normal));
    bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
  }
  return bounds;
}

/// Narrows the lens until the footprint fits, and then moves the camera until it is inside.
void ConfineView(const ConfineSettings& box, Shot& shot) {
  const bool on_ground =
      box.keep == ConfineSettings::Keep::kGround && Footprint(shot, -kUp, kLeastShare);
  const Vec3 normal = on_ground ? -kUp : shot.pose.rotation * kForward;
  const auto fits = [&](double share) {
    const std::optional<Bounds> bounds = Footprint(shot, normal, share);
    return bounds &&
           glm::all(glm::lessThanEqual(bounds->high - bounds->low, box.high - box.low + 1e-6));
  };
  double share = 1;
  if (!fits(1)) {
    share = kLeastShare;
    double too_large = 1;
    for (int halving = 0; halving < kBoundHalvings; ++halving) {
      const double middle = (share + too_large) / 2;
      (fits(middle) ? share : too_large) = middle;
    }
  }
  const Bounds bounds = Footprint(shot, normal, share).value_or(Bounds{shot.pivot, shot.pivot});
  const Vec3 move = glm::max(box.low - bounds.low, 0.0) + glm::min(box.high - bounds.high, 0.0);
  if (share < 1) shot.lens.Widen(share);
  shot.pose.position += move;
  shot.pivot += move;
  if (move != Vec3(0)) shot.anchor = {};
}

}  // namespace

void Confine::Apply(const ConfineSettings& settings, const RigContext& context, bool reaims,
                    Shot& shot) {
  if (settings.keep != ConfineSettings::Keep::kCamera) {
    ConfineView(settings, shot);
    return;
  }
  const Vec3 wanted = shot.pose.position;
  shot.pose.position = glm::clamp(wanted, settings.low, settings.high);
  if (shot.pivot == wanted) shot.pivot = shot.pose.position;
  if (!reaims || !shot.subject_point) return;
  const Attitude attitude = AttitudeOf(shot.pose.rotation);
  if (shot.pose.position == wanted) {
    aim_.Rest(attitude.aim);
    return;
  }
  const YawPitch before = AnglesOf(*shot.subject_point - wanted);
  const YawPitch after = AnglesOf(*shot.subject_point - shot.pose.position);
  const YawPitch aim{attitude.aim.yaw + after.yaw - before.yaw,
                     std::clamp(attitude.aim.pitch + after.pitch - before.pitch, -90.0, 90.0)};
  shot.pose.rotation = RotationOf(aim_.Towards(aim, context.elapsed), attitude.roll);
  shot.anchor.position_weight = 0;
}

}  // namespace camdirector
