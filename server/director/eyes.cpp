#include "director/eyes.h"

#include "math/rotation.h"

namespace camdirector {

Pose ViewFromEyes(const Actor& subject, double usual_height, const WorldView& world) {
  constexpr double kEyeShare = 0.9;  // of the height
  constexpr int kStepsEachWay = 6;
  constexpr Micros kStep = std::chrono::milliseconds(20);
  const Quat now = world.ViewAt(subject, world.now());
  Quat sum(0, 0, 0, 0);
  for (int step = -kStepsEachWay; step <= kStepsEachWay; ++step) {
    const Quat view = world.ViewAt(subject, world.now() + kStep * step);
    sum += view * std::copysign(kStepsEachWay + 1.0 - std::abs(step), glm::dot(view, now));
  }
  const EntityInfo& info = subject.info();
  const double eyes = info.eye_height.value_or(info.height.value_or(usual_height) * kEyeShare);
  return {world.Locate(subject).pose.position + kUp * eyes, glm::normalize(sum)};
}

}  // namespace camdirector
