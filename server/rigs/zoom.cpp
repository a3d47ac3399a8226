#include "rigs/zoom.h"

#include "math/damping.h"

namespace camdirector {
namespace {

constexpr double kStickRate = 1;       // doublings/s
constexpr double kPersonHeight = 1.8;  // m
constexpr double kLeastDepth = 1e-3;   // m

}  // namespace

void Zoom::Apply(const ZoomSettings& settings, const RigContext& context, bool by_stick,
                 Shot& shot) {
  const double slope = shot.lens.Slope();
  double least = std::log2(Lens::SlopeOf(settings.min_fov) / slope);
  double most = std::log2(Lens::SlopeOf(settings.max_fov) / slope);
  double goal = 0;
  if (settings.subject_size && context.targets.size() == 1) {
    const double radius = context.subject().actor->info().radius;
    const double height = settings.subject_height.value_or(radius > 0 ? 2 * radius : kPersonHeight);
    const double depth = glm::distance(shot.pose.position, *shot.subject_point);
    goal = std::log2(height / *settings.subject_size /
                     (2 * shot.lens.HalfHeightAt(std::max(depth, kLeastDepth))));
  } else {
    least = std::min(least, 0.0);
    most = std::max(most, 0.0);
  }
  goal = std::clamp(goal, least, most);
  if (by_stick && context.input.zoom != 0) {
    steered_ = std::clamp(steered_ - context.input.zoom * kStickRate * context.elapsed.count(),
                          least - goal, most - goal);
  }
  current_ = Ease(current_, std::clamp(goal + steered_, least, most),
                  context.Damping(settings.half_life), context.elapsed);
  if (current_ != 0) shot.lens.Widen(std::exp2(current_));
}

}  // namespace camdirector
