#include "rigs/shake.h"

#include <numbers>

namespace camdirector {
namespace {

constexpr size_t kMostJolts = 8;
constexpr double kFaintest = 1e-4;  // degrees
constexpr double kRollShare = 0.5;  // a tilting horizon shows more than a pan

/// From -1 to 1. The standard library's distributions differ between platforms.
double Hash(uint64_t key) {
  key = (key ^ (key >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  key = (key ^ (key >> 27U)) * 0x94D049BB133111EBULL;
  return static_cast<double>((key ^ (key >> 31U)) >> 11U) * 0x1p-52 - 1;
}

/// Smooth noise from -1 to 1, with about one swing in each unit of `phase`.
double Noise(uint64_t channel, double phase) {
  const double at = 2 * phase + Hash(channel + 1);
  const double cell = std::floor(at);
  const double t = at - cell;
  const uint64_t key = channel * 0x9E3779B97F4A7C15ULL + static_cast<uint64_t>(std::llround(cell));
  return std::lerp(Hash(key), Hash(key + 1), t * t * t * (t * (6 * t - 15) + 10));
}

Vec3 Wobble(uint64_t seed, double phase) {
  Vec3 turn;
  for (int axis = 0; axis < 3; ++axis) {
    const uint64_t channel = (seed * 3 + axis) * 2;
    turn[axis] = 0.75 * Noise(channel, phase) + 0.25 * Noise(channel + 1, phase * 2.3);
  }
  return turn * Vec3(1, 1, kRollShare);
}

/// Where it happened: its own place, or else that of whom it was done to, or who did it.
std::optional<Vec3> PlaceOf(const GameEvent& event, const WorldView& world) {
  if (event.position) return *event.position - world.origin().offset;
  for (const EntityId id : {event.object, event.subject}) {
    if (const Actor* actor = world.Find(id)) return world.Locate(*actor).pose.position;
  }
  return std::nullopt;
}

}  // namespace

void Shake::Feel(const ShakeSettings::Impulse& impulse, double distance, Micros now) {
  const double nearness = std::max(0.0, 1 - distance / impulse.range);
  jolts_.push_back(
      {now, impulse.amplitude * nearness * nearness, impulse.frequency, impulse.half_life});
  if (jolts_.size() <= kMostJolts) return;
  jolts_.erase(std::ranges::min_element(jolts_, {},
                                        [&](const Jolt& jolt) { return jolt.AmplitudeAt(now); }));
}

Vec3 Shake::Turn(const ShakeSettings& settings, const RigContext& context,
                 std::span<const GameEvent> events, const Vec3& position) {
  const Micros now = context.world.now();
  for (const GameEvent& event : events) {
    for (const ShakeSettings::Impulse& impulse : settings.impulses) {
      if (!impulse.kind.empty() && impulse.kind != event.kind) continue;
      const Vec3 eye = context.axes ? context.axes->ToWorld(position) : position;
      Feel(impulse, glm::distance(eye, PlaceOf(event, context.world).value_or(eye)), now);
    }
  }
  std::erase_if(jolts_, [&](const Jolt& jolt) { return jolt.AmplitudeAt(now) < kFaintest; });

  Vec3 turn = Wobble(settings.seed, InSeconds(now) * settings.frequency) * settings.amplitude;
  for (const Jolt& jolt : jolts_) {
    const double phase = Seconds(now - jolt.start).count() * jolt.frequency;
    const double onset = std::sin(std::min(phase * 4, 1.0) * std::numbers::pi / 2);
    turn += Wobble(settings.seed + static_cast<uint64_t>(jolt.start.count()), phase) *
            (jolt.AmplitudeAt(now) * onset);
  }
  return turn;
}

}  // namespace camdirector
