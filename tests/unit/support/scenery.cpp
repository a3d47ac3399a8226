#include "support/scenery.h"

namespace camdirector {

v1::ClientMessage LevelOf(const std::vector<Solid>& blocks) {
  constexpr std::array kCorners{0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
  v1::ClientMessage message;
  v1::SetLevel& level = *message.mutable_set_level();
  for (const auto& [low, high] : blocks) {
    for (const int corner : kCorners) level.add_triangles(level.vertices_size() / 3 + corner);
    for (int corner = 0; corner < 8; ++corner) {
      for (int axis = 0; axis < 3; ++axis)
        level.add_vertices(((corner >> axis) & 1 ? high : low)[axis]);
    }
  }
  return message;
}

double DistanceTo(const Solid& block, const Vec3& point) {
  return glm::distance(point, glm::clamp(point, block.first, block.second));
}

bool Crosses(const Solid& block, const Vec3& from, const Vec3& to) {
  for (int i = 0; i <= 200; ++i) {
    if (DistanceTo(block, from + (to - from) * (i / 200.0)) == 0) return true;
  }
  return false;
}

Vec2 OnScreen(const Shot& shot, const Vec3& point) {
  const Vec3 seen = glm::conjugate(shot.pose.rotation) * (point - shot.pose.position);
  if (seen.z <= 0) return Vec2(1e9);
  const double half = shot.lens.orthographic ? shot.lens.ortho_size
                                             : seen.z * std::tan(glm::radians(shot.lens.fov / 2));
  return {seen.x / half / shot.lens.aspect, seen.y / half};
}

double ShareHolding(const Shot& shot, const Vec3& point) {
  const Vec2 place = glm::abs(OnScreen(shot, point));
  return std::max(place.x, place.y);
}

Stage::Script Standing(const std::map<EntityId, Pose>& poses) {
  return [poses](double) { return poses; };
}

Stage::Script Moving(const std::function<Pose(double seconds)>& path) {
  return [path](double time) { return std::map<EntityId, Pose>{{1, path(time)}}; };
}

}  // namespace camdirector
