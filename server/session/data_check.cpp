#include "session/data_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>

#include "session/enum_name.h"

namespace camdirector {
namespace {

constexpr Micros kLookInterval = std::chrono::milliseconds(250);
constexpr size_t kMostLookedAt = 32;  // entities
constexpr size_t kCrowd = 3;          // entities; fewer may well be a climber or a rocket
constexpr int kLooksAtACrowd = 6;
constexpr int kLooksAtFew = 32;
constexpr int kMostLooks = 120;
constexpr double kLeastSpeed = 1e-4;  // m/s

// Play on the ground, read in axes whose up is one of its level directions.
constexpr double kLeastRise = 3;         // m from the lowest to the highest
constexpr double kFlatShare = 0.15;      // of that, which the thinnest level side is within
constexpr double kClimbingShare = 0.25;  // of its speed, at which most motion goes up or down

// People and cars, read in too large a unit. An aircraft is as fast, but cannot turn so hard.
constexpr double kFast = 100;          // m/s
constexpr double kHardTurning = 40;    // m/s^2
constexpr double kAbsurdSpeed = 1200;  // m/s

// A match, read in too small a unit.
constexpr double kSmallWorld = 1.5;  // m
constexpr double kCrawling = 0.1;    // m/s

template <typename Items, typename Measure>
double Median(Items items, const Measure& measure) {
  const auto middle = items.begin() + std::ssize(items) / 2;
  std::ranges::nth_element(items, middle, {}, measure);
  return measure(*middle);
}

/// Whether the config says that play is not on level ground.
bool ExpectsAnyDirection(const v1::SessionConfig& config) {
  return std::ranges::any_of(config.cameras(), [](const v1::CameraConfig& camera) {
    return camera.up() == v1::UP_SUBJECT || camera.confine().keep() == v1::CONFINED_FRAME ||
           (camera.has_group() && camera.group().pitch() == 0);
  });
}

}  // namespace

std::optional<std::string> DataCheck::Check(const TickOutput& tick) {
  if (done_ || !tick.world ||
      (last_look_ && std::chrono::abs(tick.time - *last_look_) < kLookInterval))
    return std::nullopt;
  last_look_ = tick.time;
  Look(WorldView(*tick.world, tick.time, tick.time, tick.known));
  if (looks_ < (most_entities_ >= kCrowd ? kLooksAtACrowd : kLooksAtFew)) return std::nullopt;
  const std::optional<std::string> verdict = Verdict(*tick.config);
  done_ = verdict || looks_ >= kMostLooks;
  if (done_) moving_ = {};
  if (!verdict) return std::nullopt;
  return fmt::format("at {:.1f} s, every camera may be wrong: {}", InSeconds(tick.time), *verdict);
}

void DataCheck::Look(const WorldView& world) {
  const std::span<const Actor> actors =
      world.actors().first(std::min(world.actors().size(), kMostLookedAt));
  const size_t before = moving_.size();
  const double interval = InSeconds(kLookInterval);
  for (const Actor& actor : actors) {
    const auto back = [&](int looks) {
      return world.PoseAt(actor, world.now() - looks * kLookInterval).position;
    };
    const Vec3 velocity = (back(0) - back(1)) / interval;
    const Vec3 velocity_before = (back(1) - back(2)) / interval;
    low_ = glm::min(low_, back(0));
    high_ = glm::max(high_, back(0));
    has_heights_ = has_heights_ || actor.info().height;
    if (std::min(glm::length(velocity), glm::length(velocity_before)) > kLeastSpeed)
      moving_.push_back({velocity, glm::distance(velocity, velocity_before) / interval});
  }
  most_entities_ = std::max(most_entities_, actors.size());
  looks_ += moving_.size() > before ? 1 : 0;
}

std::optional<std::string> DataCheck::Verdict(const v1::SessionConfig& config) const {
  const Vec3 size = high_ - low_;
  const double speed =
      Median(moving_, [](const Observation& one) { return glm::length(one.velocity); });
  const double acceleration =
      Median(moving_, [](const Observation& one) { return one.acceleration; });
  const double climbing = Median(
      moving_, [](const Observation& one) { return std::abs(glm::normalize(one.velocity).y); });
  const bool grounded = !ExpectsAnyDirection(config);

  if (grounded && climbing > kClimbingShare && size.y > kLeastRise &&
      std::max(size.x, size.z) > size.y * kFlatShare &&
      std::min(size.x, size.z) < size.y * kFlatShare) {
    return fmt::format(
        "in {} axes the entities move on a wall, {:.0f} m high and {:.1f} m thick; unless this is "
        "a side view, give the data's own "
        "with --axes, or axes in the config or in hello",
        EnumName(config.axes()), size.y, std::min(size.x, size.z));
  }
  const bool too_fast = speed > kAbsurdSpeed || (speed > kFast && acceleration > kHardTurning);
  const bool too_small = most_entities_ >= kCrowd && glm::length(size) < kSmallWorld &&
                         speed < kCrawling && looks_ >= kLooksAtFew;
  if (has_heights_ || !((too_fast && grounded) || too_small)) return std::nullopt;
  return fmt::format(
      "the entities mostly move at {:.4g} m/s, within {:.4g} m; if their unit is not that of {} "
      "axes, give a trace's with --unit, "
      "or a game's with axes. If it is, give them a height",
      speed, glm::length(size), EnumName(config.axes()));
}

}  // namespace camdirector
