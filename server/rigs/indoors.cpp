#include "rigs/indoors.h"

#include "math/rotation.h"

namespace camdirector {
namespace {

constexpr size_t kMostTried = 16;  // of the targets
constexpr Seconds kPatienceOutdoors{0.7};
constexpr Seconds kPatienceIndoors{3};
constexpr Seconds kLinger{0.5};  // where the subject was last seen
constexpr Seconds kShortestEscort{2};
constexpr Seconds kAimTime{0.18};
constexpr double kLeastSize = 0.1;  // of the frame's height; a smaller target counts as hidden
constexpr double kEscortFov = 72;   // degrees

double HeightOf(const Target& target) {
  return target.actor->info().height.value_or(kPersonHeight);
}

Vec3 ChestOf(const Target& target) { return target.pose.position + kUp * (HeightOf(target) * 0.7); }

EntityId WithMostCompany(std::span<const Target> targets) {
  const auto company = [&](const Target& one) {
    double sum = 0;
    for (const Target& other : targets)
      sum += 1 / (1 + glm::distance(one.pose.position, other.pose.position) / (5 * HeightOf(one)));
    return sum;
  };
  return std::ranges::max_element(targets, {}, company)->actor->id();
}

}  // namespace

Indoors::Outcome Indoors::Apply(const RigContext& context, Shot& shot) {
  const auto tried = context.targets.first(std::min(context.targets.size(), kMostTried));
  const size_t hidden = std::ranges::count_if(tried, [&](const Target& target) {
    const double frame =
        2 * shot.lens.HalfHeightAt(glm::distance(shot.pose.position, ChestOf(target)));
    return HeightOf(target) < kLeastSize * frame ||
           context.obstacles.Blocks(shot.pose.position, ChestOf(target));
  });
  const bool is_blind = !context.obstacles.empty() && 2 * hidden > tried.size();
  if (context.fresh) {
    *this = {};
    subject_ = is_blind ? WithMostCompany(tried) : 0;
  }
  age_ += context.elapsed;
  outdated_ = is_blind == (subject_ != 0) ? Seconds(0) : outdated_ + context.elapsed;
  if (outdated_ > (subject_ != 0 ? kPatienceIndoors : kPatienceOutdoors) && !context.fresh)
    return Outcome::kNeedsCut;
  if (subject_ == 0) return Outcome::kRigsShot;
  return Follow(context, shot) ? Outcome::kEscorts : Outcome::kNeedsCut;
}

/// False once the subject is lost.
bool Indoors::Follow(const RigContext& context, Shot& shot) {
  const auto found = std::ranges::find(context.targets, subject_,
                                       [](const Target& target) { return target.actor->id(); });
  const bool present =
      found != context.targets.end() && gone_ == Seconds(0) && (context.fresh || !found->arrived);
  if (!present) gone_ += std::max<Seconds>(context.elapsed, Micros(1));
  const bool jumped =
      (context.fresh || context.elapsed > Seconds(0)) &&
      escort_.Update(present ? found->actor : nullptr, present ? HeightOf(*found) : kPersonHeight,
                     context.fresh, age_ > kShortestEscort, context.world, context.elapsed);
  if (!context.fresh && (jumped || gone_ > kLinger)) return false;

  shot = {.lens = context.lens, .pivot = present ? ChestOf(*found) : escort_.position()};
  const YawPitch way = AnglesOf(shot.pivot - escort_.position());
  const Vec2 goal =
      present ? Vec2(aim_.value.x + ShortTurn(aim_.value.x, way.yaw), way.pitch) : aim_.value;
  aim_.Follow(goal, context.Damping(kAimTime), context.elapsed);
  shot.pose = {escort_.position(), RotationOf({aim_.value.x, aim_.value.y})};
  shot.lens.fov = kEscortFov;
  return true;
}

}  // namespace camdirector
