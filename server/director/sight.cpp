#include "director/sight.h"

#include <algorithm>

#include "rigs/screen.h"

namespace camdirector {
namespace {

constexpr double kBodyRadius = 0.172;  // of its height
constexpr double kSeenArea = 0.9;

constexpr double kEyesReach = 0.286;  // of its height; half a metre for a person

bool IsInEyesOf(const Vec3& eye, const Body& body) {
  const Vec3 off = eye - body.At(kHeadShare);
  return glm::dot(off, off) < std::pow(body.height * kEyesReach, 2);
}

// Sizes to plan for, with room for error.
constexpr double kSmallestWanted = 0.09;
constexpr double kLargestWanted = 0.75;

}  // namespace

bool IsClear(const Obstacles& walls, const Vec3& eye, const Vec3& point,
             std::span<const Body> others) {
  const Vec3 way = point - eye;
  const double level = way.x * way.x + way.z * way.z;
  const auto hides = [&](const Body& other) {
    if (IsInEyesOf(eye, other)) return false;
    const auto& [feet, height] = other;
    const double along = ((feet.x - eye.x) * way.x + (feet.z - eye.z) * way.z) / level;
    if (!(along > 0 && along < 1 - 1e-9)) return false;
    const Vec3 miss = eye + way * along - feet;
    return miss.y > 0 && miss.y < height && std::hypot(miss.x, miss.z) < kBodyRadius * height;
  };
  return std::ranges::none_of(others, hides) && !walls.Blocks(eye, point);
}

bool IsSeen(const Shot& shot, const Obstacles& walls, const Body& body,
            std::span<const Body> others) {
  if (IsInEyesOf(shot.pose.position, body)) return true;
  const auto place = [&](double share) {
    return ScreenOf(shot.lens, SeenFrom(shot.pose, body.At(share)));
  };
  const double size = (place(1).y - place(0).y) / 2;
  if (size < kSmallestSize || size > 1) return false;
  return std::ranges::any_of(std::array{kHeadShare, kChestShare}, [&](double share) {
    const Ball part{body.At(share)};
    return ShareFilled(shot, {&part, 1}) <= kSeenArea &&
           IsClear(walls, shot.pose.position, part.centre, others);
  });
}

Spread SpreadOf(const Vec3& eye, std::span<const Body> bodies, double aspect, double area) {
  const auto way_to = [&](const Body& body) {
    return body.feet + kUp * (body.height * (kHeadShare + kChestShare) / 2) - eye;
  };
  const YawPitch first = AnglesOf(way_to(bodies.front()));
  Spread spread{first, first, 0, INFINITY};
  for (const Body& body : bodies.subspan(1)) {
    YawPitch angles = AnglesOf(way_to(body));
    angles.yaw = first.yaw + ShortTurn(first.yaw, angles.yaw);
    spread.low = {std::min(spread.low.yaw, angles.yaw), std::min(spread.low.pitch, angles.pitch)};
    spread.high = {std::max(spread.high.yaw, angles.yaw),
                   std::max(spread.high.pitch, angles.pitch)};
  }
  const Quat to_view = glm::conjugate(RotationOf(spread.middle()));
  const double foreshortening = std::cos(glm::radians(spread.middle().pitch));
  for (const Body& body : bodies) {
    const double upright = body.height * foreshortening;
    const Vec3 seen = to_view * way_to(body);
    const double depth = std::max(seen.z, 1e-3);
    const double reach =
        std::max(std::abs(seen.x) / aspect, std::abs(seen.y) + body.height / 5) / area;
    spread.least_slope =
        std::max({spread.least_slope, reach / depth, upright / (2 * kLargestWanted * depth)});
    spread.most_slope = std::min(spread.most_slope, upright / (2 * kSmallestWanted * depth));
  }
  return spread;
}

}  // namespace camdirector
