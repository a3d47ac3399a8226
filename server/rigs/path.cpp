#include "rigs/path.h"

#include "math/state_archive.h"

namespace camdirector {

PathRig::Curves PathRig::Fit() const {
  const std::vector<PathKey>& keys = settings().keys;
  std::vector<double> times;
  std::vector<Vec3> positions;
  std::vector<Vec3> aims;
  std::vector<Vec3> look_ats;
  for (const PathKey& key : keys) {
    YawPitch aim = key.look_at ? AnglesOf(*key.look_at - key.position) : key.angles;
    if (!aims.empty()) aim.yaw = aims.back().x + ShortTurn(aims.back().x, aim.yaw);
    times.push_back((key.time - keys.front().time).count());
    positions.push_back(key.position);
    aims.emplace_back(aim.yaw, aim.pitch, std::log(key.fov));
    if (key.look_at) look_ats.push_back(*key.look_at);
  }
  const Vec3 gap = aims.back() - aims.front();
  const bool seamless = settings().loop && positions.front() == positions.back() &&
                        glm::length(Vec3(ShortTurn(0, gap.x), gap.y, gap.z)) < 1e-6;
  const Spline::Ends ends = seamless ? Spline::Ends::kJoined : Spline::Ends::kAtRest;
  Curves curves{seamless, {times, positions, ends}, {times, aims, ends}};
  if (look_ats.size() == keys.size()) curves.look_at.emplace(times, look_ats, ends);
  return curves;
}

double PathRig::Progress(const RigContext& context) {
  const Settings& s = settings();
  if (!start_) start_ = context.world.now();
  const Seconds now = context.world.now() - (s.relative ? *start_ : Micros(0));
  const double progress = (now - s.keys.front().time).count();
  const double length = (s.keys.back().time - s.keys.front().time).count();
  if (!s.loop || length == 0 || progress < 0) return progress;
  const double lap = std::floor(progress / length);
  if (std::exchange(lap_, lap) != lap && !curves_.seamless && !context.fresh) Cut();
  return progress - lap * length;
}

Shot PathRig::Update(const RigContext& context) {
  const double progress = Progress(context);
  const Vec3 position = curves_.position.At(progress);
  const Vec3 keyed = curves_.aim_and_zoom.At(progress);
  Shot shot{
      .pose = {position, RotationOf({keyed.x, keyed.y})}, .lens = context.lens, .pivot = position};
  if (settings().look_at_target) {
    shot = head_.Film(position, context);
  } else if (curves_.look_at) {
    if (context.fresh) aim_ = {};
    shot.pivot = curves_.look_at->At(progress);
    shot.subject_point = shot.pivot;
    shot.pose.rotation = RotationOf(aim_.Along(shot.pivot - position, context.elapsed));
  }
  shot.lens.fov = std::clamp(std::exp(keyed.z), 0.1, 179.0);
  return shot;
}

void PathRig::Retuned(const Settings& before) {
  if (settings() == before) return;
  curves_ = Fit();
  Cut();
}

void PathRig::SaveOrRestore(StateArchive& state) { state(start_, lap_, aim_, head_); }

}  // namespace camdirector
