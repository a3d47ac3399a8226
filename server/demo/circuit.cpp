#include "demo/circuit.h"

#include <cmath>
#include <numbers>

#include "math/rotation.h"

namespace camdirector {
namespace {

constexpr double kLap = 2 * std::numbers::pi;
constexpr int kRoadPieces = 180;
constexpr double kHalfWidth = 6.5;      // m
constexpr double kBarrierHeight = 0.6;  // m
constexpr double kRoadHeight = 0.2;     // m above the ground, away from the bridge

Vec3 CentreLine(double angle) {
  const double bridge = std::pow((1 + std::cos(angle)) / 2, 4);
  return {76 * std::sin(angle), kRoadHeight + 7 * bridge, 34 * std::sin(2 * angle)};
}

void AddQuad(LevelFile& level, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  const auto first = static_cast<uint32_t>(level.vertices.size());
  level.vertices.insert(level.vertices.end(), {a, b, c, d});
  level.triangles.insert(level.triangles.end(),
                         {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
}

/// `foot` is the middle of its underside.
void AddBox(LevelFile& level, const Vec3& foot, const Vec3& size, double yaw = 0) {
  const auto corner = [&](int index, double up) {
    const Vec3 local(index % 4 < 2 ? -0.5 : 0.5, up, (index + 1) % 4 < 2 ? -0.5 : 0.5);
    return foot + RotationOf({yaw, 0}) * (local * size);
  };
  for (int side = 0; side < 4; ++side)
    AddQuad(level, corner(side, 0), corner(side + 1, 0), corner(side + 1, 1), corner(side, 1));
  for (const double up : {0, 1})
    AddQuad(level, corner(0, up), corner(1, up), corner(2, up), corner(3, up));
}

void AddRoad(LevelFile& level) {
  constexpr double kKerb = kHalfWidth + 0.5;
  // Across the road, as metres right and up.
  constexpr std::array kProfile{
      Vec2(-kKerb, -kRoadHeight),  Vec2(-kKerb, kBarrierHeight), Vec2(-kHalfWidth, kBarrierHeight),
      Vec2(-kHalfWidth, 0),        Vec2(kHalfWidth, 0),          Vec2(kHalfWidth, kBarrierHeight),
      Vec2(kKerb, kBarrierHeight), Vec2(kKerb, -kRoadHeight)};
  const auto point = [&](int piece, size_t index) {
    return OnCircuit(kLap * piece / kRoadPieces, kProfile[index].x).position +
           kUp * kProfile[index].y;
  };
  for (int piece = 0; piece < kRoadPieces; ++piece) {
    for (size_t i = 0; i + 1 < kProfile.size(); ++i)
      AddQuad(level, point(piece, i), point(piece + 1, i), point(piece + 1, i + 1),
              point(piece, i + 1));
  }
}

double HeadingAt(double angle) { return AttitudeOf(OnCircuit(angle, 0).rotation).aim.yaw; }

void AddPiers(LevelFile& level) {
  for (const double angle : {-0.56, -0.34, -0.12, 0.12, 0.34, 0.56}) {
    for (const double right : {-4.5, 4.5}) {
      const Vec3 top = OnCircuit(angle, right).position;
      AddBox(level, {top.x, 0, top.z}, {1, top.y - kRoadHeight, 1}, HeadingAt(angle));
    }
  }
}

void AddGantry(LevelFile& level, double angle) {
  constexpr double kReach = kHalfWidth + 1.2;
  for (const double right : {-kReach, kReach}) {
    const Vec3 foot = OnCircuit(angle, right).position;
    AddBox(level, {foot.x, 0, foot.z}, {0.7, foot.y + 7, 0.7}, HeadingAt(angle));
  }
  AddBox(level, OnCircuit(angle, 0).position + kUp * 7.0, {2 * kReach + 0.7, 1.3, 0.7},
         HeadingAt(angle));
}

/// A tower inside each loop, a stand at each end, and garages along one side.
void AddBuildings(LevelFile& level) {
  for (const double side : {-1, 1}) {
    AddBox(level, {50 * side, 0, 0}, {11, 4, 11});
    AddBox(level, {50 * side, 4, 0}, {5, 10, 5});
    AddBox(level, {50 * side, 14, 0}, {8, 3, 8});
    for (int row = 0; row < 7; ++row)
      AddBox(level, {(92 + 1.6 * row) * side, 0, 0}, {1.6, 1.5 + row, 44});
  }
  for (int garage = 0; garage < 5; ++garage) AddBox(level, {-68 + 8.0 * garage, 0, 54}, {7, 4, 9});
}

}  // namespace

Pose OnCircuit(double angle, double right) {
  const Quat facing = RotationOf(AnglesOf(CentreLine(angle + 1e-3) - CentreLine(angle)));
  return {CentreLine(angle) + facing * kRight * right, facing};
}

LevelFile CircuitLevel() {
  LevelFile level;
  AddRoad(level);
  AddPiers(level);
  AddGantry(level, 0.5 * kLap + 0.4);
  AddBuildings(level);
  return level;
}

}  // namespace camdirector
