#include "world/noise_filter.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "math/damping.h"

namespace camdirector {
namespace {

constexpr int kRememberedSteps = 16;
constexpr int kLeastSteps = 5;

// Pure noise changes sides on about three steps in four, and turns back on two in three.
constexpr double kNoisyShare = 0.68;
constexpr double kCleanShare = 0.35;
constexpr double kStandingShare = 0.3;

constexpr double kSmallestKick = 0.004;  // m; less is rounding
constexpr double kLeastNoise = 0.02;     // m; less does not show in a picture
constexpr double kMostNoise = 1.5;       // m; more is real movement
constexpr double kSlackInNoises = 1.6;   // about five standard deviations
constexpr Seconds kRelease{0.25};        // half-life of the slack, once the entity travels
constexpr double kLeastSlack = 0.001;    // m

}  // namespace

void NoiseFilter::Measure(const Vec3& step, Seconds elapsed) {
  const Vec3 before = std::exchange(last_step_, step);
  const Seconds elapsed_before = std::exchange(last_elapsed_, elapsed);
  if (elapsed_before.count() == 0) return;
  Vec3 kick = step - before * std::clamp(elapsed / elapsed_before, 0.5, 2.0);
  const double onward = glm::dot(step, before);
  if (onward > 0) {
    // Uneven timestamps kick a clean path too, but only along itself.
    const Vec3 way = step + before;
    kick -= way * (glm::dot(kick, way) / glm::dot(way, way));
  }
  const double size = glm::length(kick);
  if (size < kSmallestKick || size > 2 * kMostNoise) kick = Vec3(0);
  const bool changed_sides = glm::dot(kick, std::exchange(last_kick_, kick)) < 0;
  changed_sides_ = static_cast<uint16_t>(changed_sides_ * 2U + (changed_sides ? 1 : 0));
  turned_back_ = static_cast<uint16_t>(turned_back_ * 2U + (onward < 0 ? 1 : 0));
  steps_ = std::min(steps_ + 1, kRememberedSteps);
  // One hard turn must not count as much noise.
  const double counted = noisy_ ? std::min(size, 3 * kick_size_) : std::min(size, 2 * kMostNoise);
  kick_size_ += (counted - kick_size_) / steps_;
  noisy_ = steps_ >= kLeastSteps && kick_size_ >= kLeastNoise && kick_size_ <= kMostNoise &&
           std::popcount(changed_sides_) >= (noisy_ ? kCleanShare : kNoisyShare) * (steps_ - 1);
}

void NoiseFilter::Step(const Vec3& position, const Vec3& step, Seconds elapsed) {
  Measure(step * Vec3(1, 0, 1), elapsed);
  if (noisy_ && std::popcount(turned_back_) >= kStandingShare * steps_) {
    slack_ = kSlackInNoises * kick_size_;
  } else if (slack_ > 0) {
    slack_ = Ease(slack_, 0.0, kRelease, elapsed);
  }
  if (slack_ < kLeastSlack) {
    slack_ = 0;
    steadied_.reset();
    return;
  }
  const Vec3 held = steadied_.value_or(position - step / 2.0);
  const double stray = glm::distance(held, position);
  steadied_ = stray <= slack_ ? held : position + (held - position) * (slack_ / stray);
}

void NoiseFilter::Restart() {
  last_elapsed_ = Seconds(0);
  steadied_.reset();
}

double NoiseFilter::noise() const { return noisy_ ? kick_size_ : 0; }

}  // namespace camdirector
