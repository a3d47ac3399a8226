#pragma once

#include <utility>
#include <vector>

#include "rigs/shot.h"
#include "support/stage.h"

namespace camdirector {

/// Two opposite corners.
using Solid = std::pair<Vec3, Vec3>;

/// A level of upright boxes.
v1::ClientMessage LevelOf(const std::vector<Solid>& blocks);

double DistanceTo(const Solid& block, const Vec3& point);

/// Whether a segment touches a block, judged at 200 points along it.
bool Crosses(const Solid& block, const Vec3& from, const Vec3& to);

/// Where a point lands, from -1 to 1 right and up; far outside if it is behind the camera.
Vec2 OnScreen(const Shot& shot, const Vec3& point);

/// The centred share of the frame that holds a point.
double ShareHolding(const Shot& shot, const Vec3& point);

Stage::Script Standing(const std::map<EntityId, Pose>& poses);

/// Entity 1 alone.
Stage::Script Moving(const std::function<Pose(double seconds)>& path);

}  // namespace camdirector
