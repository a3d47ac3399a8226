#include "rigs/zoom.h"

#include "math/damping.h"

namespace camdirector {
namespace {

constexpr double kStickRate = 1;      // doublings/s
constexpr double kUsualHeight = 1.8;  // m
constexpr double kSlack = 0.4;        // doublings by which a plan may miss the size
constexpr double kPull = 0.5;
constexpr double kLeastDistance = 1e-3;  // m

}  // namespace

void Zoom::Apply(const ZoomSettings& settings, const RigContext& context, const Rig& rig,
                 Shot& shot) {
  const bool sized = settings.subject_size && context.targets.size() == 1;
  const auto limit = [&](double fov) { return std::log2(Lens::SlopeOf(fov) / shot.lens.Slope()); };
  const double least = sized ? limit(settings.min_fov) : std::min(0.0, limit(settings.min_fov));
  const double most = sized ? limit(settings.max_fov) : std::max(0.0, limit(settings.max_fov));
  const auto goal_for = [&](const Vec3& point) {
    const EntityInfo& info = context.subject().actor->info();
    const double height = settings.subject_height.value_or(
        info.height.value_or(info.radius > 0 ? 2 * info.radius : kUsualHeight));
    const double depth = std::max(glm::distance(shot.pose.position, point), kLeastDistance);
    return std::clamp(
        std::log2(height / *settings.subject_size / (2 * shot.lens.HalfHeightAt(depth))), least,
        most);
  };
  double goal = sized ? goal_for(*shot.subject_point) : 0;

  const bool plans = sized && context.foresees && rig.stands();
  if (context.fresh || !plans) plan_ = {};
  if (plans && context.outlook) {
    std::vector<PathGate> gates;
    for (size_t i = 0; i < context.outlook->cells; ++i) {
      const double ideal = goal_for(context.Foresee(context.subject(), context.outlook->TimeOf(i)) +
                                    context.framed_offset);
      gates.push_back(
          {ideal, kPull, std::max(least, ideal - kSlack), std::min(most, ideal + kSlack)});
    }
    plan_.Plan(*context.outlook, gates);
  }
  if (plan_.planned()) {
    goal = plan_.At(context.world.now());
    current_ += goal - planned_;  // a plan is smooth already, so only the stick is eased
    planned_ = goal;
  }

  if (rig.mount() == Rig::Mount::kHead && context.input.zoom != 0) {
    steered_ = std::clamp(steered_ - context.input.zoom * kStickRate * context.elapsed.count(),
                          least - goal, most - goal);
  }
  current_ = Ease(current_, std::clamp(goal + steered_, least, most),
                  context.Damping(settings.half_life), context.elapsed);
  if (plan_.planned()) current_ = std::clamp(current_, least, most);
  if (current_ != 0) shot.lens.Widen(std::exp2(current_));
}

}  // namespace camdirector
