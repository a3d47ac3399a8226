#include "rigs/trackside.h"

#include <tuple>

#include "math/state_archive.h"

namespace camdirector {
namespace {

/// The post on air seems this much nearer, so that two at a like distance do not trade the shot.
constexpr double kLoyalty = 0.85;

/// m above the framed point. A target's origin often lies on the ground, which would hide it.
constexpr double kSightLift = 0.5;

}  // namespace

Shot TracksideRig::Update(const RigContext& context) {
  if (context.fresh) {
    post_ = Best(context);
    since_ = context.world.now();
  } else if (context.world.now() - since_ >= settings().min_shot) {
    const size_t best = Best(context);
    if (std::exchange(post_, best) != best) Cut();
  }
  return head_.Film(settings().positions[post_], context);
}

/// The nearest of those that see the target, or else the nearest of all.
size_t TracksideRig::Best(const RigContext& context) const {
  const Vec3 point = context.subject().pose.position + context.framed_offset + kUp * kSightLift;
  const Vec3 soon = point + context.VelocityOf(context.subject()) * settings().lead.count();
  std::tuple<bool, double, size_t> best{true, INFINITY, 0};
  for (size_t post = 0; post < settings().positions.size(); ++post) {
    const Vec3& position = settings().positions[post];
    const double distance =
        glm::distance(position, soon) * (post == post_ && !context.fresh ? kLoyalty : 1);
    if (std::tuple(false, distance, post) >= best) continue;
    best = std::min(best, {context.obstacles.Blocks(position, point), distance, post});
  }
  return std::get<2>(best);
}

void TracksideRig::Retuned(const Settings& before) {
  if (settings().positions == before.positions) return;
  post_ = 0;
  Cut();
}

void TracksideRig::SaveOrRestore(StateArchive& state) {
  state(post_, since_, head_);
  state.Require(post_ < settings().positions.size());
}

}  // namespace camdirector
