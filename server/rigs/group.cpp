#include "rigs/group.h"

#include <algorithm>

namespace camdirector {
namespace {

Vec3 WeightedMean(std::span<const Target> targets) {
  // Summing offsets from one member keeps the precision far from the origin.
  const Vec3 base = targets.front().pose.position;
  Vec3 sum{0};
  double total = 0;
  for (const Target& target : targets) {
    sum += (target.pose.position - base) * target.actor->info().weight;
    total += target.actor->info().weight;
  }
  return base + sum / total;
}

}  // namespace

Shot GroupRig::Update(const RigContext& context) {
  const Quat rotation = RotationOf(settings().angles);
  Vec3 centre = WeightedMean(context.targets);
  centre.y = settings().height;
  const Seconds smooth_time = context.fresh ? Seconds(0) : settings().smooth_time;
  pivot_.Follow(centre, smooth_time, context.elapsed);
  size_.Follow(WantedSize(context, centre, rotation), smooth_time, context.elapsed);

  Lens lens = context.lens;
  lens.ortho_size = size_.value;
  const double distance = lens.orthographic ? settings().distance : size_.value / lens.Slope();
  return {.pose = {pivot_.value - rotation * kForward * distance, rotation},
          .lens = lens,
          .pivot = pivot_.value};
}

double GroupRig::WantedSize(const RigContext& context, const Vec3& centre,
                            const Quat& rotation) const {
  const Lens& lens = context.lens;
  const double slope = lens.orthographic ? 0 : lens.Slope();
  double size = 0;
  for (const Target& target : context.targets) {
    const EntityInfo& info = target.actor->info();
    // A member whose weight fades slides to the centre, so that it leaves with no jump.
    const double presence = std::min(info.weight, 1.0);
    const Vec3 offset = glm::conjugate(rotation) * (target.pose.position - centre) * presence;
    const double radius = info.radius * presence;
    const double reach =
        std::max(std::abs(offset.y) + radius, (std::abs(offset.x) + radius) / lens.aspect);
    size = std::max(size, reach + (radius - offset.z) * slope);
  }
  return std::max(size + settings().edge_buffer, settings().min_size);
}

}  // namespace camdirector
