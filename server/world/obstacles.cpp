#include "world/obstacles.h"

#include <algorithm>
#include <glm/common.hpp>

namespace camdirector {
namespace {

constexpr double kSkin = 1e-3;  // m; more than a level's floats round by
constexpr int kMostSweepSteps = 64;
constexpr int kMostBackSteps = 6;
constexpr int kMostPushes = 8;
constexpr int kMostSlides = 3;

/// The shares of a way at which it enters and leaves a box, within 0 to 1. If it misses the box,
/// the first is the greater.
std::pair<double, double> SpanIn(const Volume& box, const Vec3& start, const Vec3& way) {
  double enters = 0;
  double leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (way[axis] == 0) {
      if (start[axis] < box.low[axis] || start[axis] > box.high[axis]) return {1, 0};
      continue;
    }
    const double low = (box.low[axis] - start[axis]) / way[axis];
    const double high = (box.high[axis] - start[axis]) / way[axis];
    enters = std::max(enters, std::min(low, high));
    leaves = std::min(leaves, std::max(low, high));
  }
  return {enters, leaves};
}

}  // namespace

Obstacles::Obstacles(const WorldView& world, const std::function<bool(EntityId)>& ignores)
    : level_(world.level().level.get()), place_(world.level().place) {
  for (const size_t index : world.boxes()) {
    const Actor& actor = world.actors()[index];
    if (ignores && ignores(actor.id())) continue;
    Pose centre = world.Locate(actor).pose;
    centre.position += actor.info().FeetToOrigin();
    boxes_.push_back({centre, *actor.info().box / 2.0});
  }
  if (level_ == nullptr) return;
  for (const auto& [low, high] : level_->mesh().keep_out)
    boxes_.push_back({{place_ + (low + high) / 2.0}, (high - low) / 2.0, true});
}

Obstacles Obstacles::ForMoving() const {
  Obstacles solid = *this;
  solid.stops_ = Stops::kCamera;
  return solid;
}

Obstacles Obstacles::In(const LocalAxes& axes) const {
  Obstacles local = *this;
  local.axes_ = axes;
  for (Box& box : local.boxes_) box.pose = axes.ToLocal(box.pose);
  return local;
}

std::optional<double> Obstacles::Box::Hit(const Vec3& from, const Vec3& to) const {
  const Vec3 start = Local(from);
  const auto [enters, leaves] = SpanIn({-half_size, half_size}, start, Local(to) - start);
  return enters > 0 && enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::optional<double> Obstacles::Hit(const Vec3& from, const Vec3& to) const {
  std::optional<double> first;
  if (level_ != nullptr) first = level_->Hit(InLevel(from), InLevel(to), stops_);
  const auto consider = [&](const std::optional<double>& hit) {
    if (hit && (!first || *hit < *first)) first = hit;
  };
  for (const Box& box : boxes_) consider(box.Hit(from, to));
  if (keeps_in()) consider(LeavesVolumes(InLevel(from), InLevel(to)));
  return first;
}

/// Where a segment that starts in the volumes to keep in, which may touch or overlap, leaves them.
std::optional<double> Obstacles::LeavesVolumes(const Vec3& from, const Vec3& to) const {
  constexpr double kRounding = 1e-9;
  std::optional<double> reach;
  for (bool grew = true; grew;) {
    grew = false;
    for (const Volume& volume : level_->mesh().keep_in) {
      const auto [enters, leaves] = SpanIn(volume, from, to - from);
      if (enters > std::min(leaves, reach.value_or(0) + kRounding) || reach >= leaves) continue;
      reach = leaves;
      grew = true;
    }
  }
  return reach < 1.0 ? reach : std::nullopt;
}

int Obstacles::WallsRound(const Vec3& point, double reach) const {
  return static_cast<int>(
      std::ranges::count_if(std::array{kUp, -kUp, kRight, -kRight, kForward, -kForward},
                            [&](const Vec3& way) { return Blocks(point, point + way * reach); }));
}

bool Obstacles::Allows(const Vec3& point) const {
  if (level_ == nullptr) return true;
  const Vec3 local = InLevel(point);
  const auto holds = [&](const Volume& volume) { return volume.Nearest(local) == local; };
  return (!keeps_in() || std::ranges::any_of(level_->mesh().keep_in, holds)) &&
         std::ranges::none_of(level_->mesh().keep_out, holds);
}

Vec3 Obstacles::Allowed(const Vec3& point) const {
  if (Allows(point)) return point;
  const LevelMesh& mesh = level_->mesh();
  const Vec3 local = InLevel(point);
  Vec3 inside = local;
  if (keeps_in()) {
    const Volume& nearest = *std::ranges::min_element(mesh.keep_in, {}, [&](const Volume& volume) {
      return glm::distance(volume.Nearest(local), local);
    });
    const Vec3 margin = glm::min(Vec3(kSkin), (nearest.high - nearest.low) / 2.0);
    inside = Volume{nearest.low + margin, nearest.high - margin}.Nearest(local);
  }
  // The nearest way out of a volume may lead through a floor, or into another.
  Vec3 best = FromLevel(inside);
  double least = INFINITY;
  for (const Volume& volume : mesh.keep_out) {
    for (int side = 0; side < 6 && volume.Nearest(inside) == inside; ++side) {
      Vec3 exit = inside;
      exit[side / 2] = side % 2 == 0 ? volume.low[side / 2] - kSkin : volume.high[side / 2] + kSkin;
      const double distance = glm::distance(inside, exit);
      if (distance < least && Allows(FromLevel(exit)) && !level_->Blocks(inside, exit))
        std::tie(best, least) = std::pair(FromLevel(exit), distance);
    }
  }
  return best;
}

bool Obstacles::Blocks(const Vec3& from, const Vec3& to) const {
  return (level_ != nullptr && level_->Blocks(InLevel(from), InLevel(to))) ||
         std::ranges::any_of(boxes_,
                             [&](const Box& box) { return !box.is_volume && box.Hit(from, to); });
}

std::optional<Vec3> Obstacles::Nearest(const Vec3& point, double within) const {
  std::optional<Vec3> nearest;
  const auto consider = [&](const Vec3& candidate) {
    if (glm::distance(point, candidate) > within) return;
    within = glm::distance(point, candidate);
    nearest = candidate;
  };
  if (level_ != nullptr) {
    if (const auto found = level_->Nearest(InLevel(point), within, stops_))
      consider(FromLevel(*found));
  }
  for (const Box& box : boxes_) {
    const Vec3 local = box.Local(point);
    const Vec3 on_box = glm::clamp(local, -box.half_size, box.half_size);
    if (on_box != local) consider(box.pose.position + box.pose.rotation * on_box);
  }
  return nearest;
}

double Obstacles::Clearance(const Vec3& point, double most) const {
  const std::optional<Vec3> nearest = Nearest(point, most);
  return nearest ? glm::distance(point, *nearest) : most;
}

double Obstacles::Sweep(const Vec3& from, const Vec3& direction, double length,
                        double radius) const {
  // The ray rules out tunnelling, so the steps below may be coarse where they graze a wall.
  if (const auto hit = Hit(from, from + direction * length)) {
    length = std::max(0.0, *hit * length - kSkin);
  }
  const double reach = std::max(0.6, length / 8);
  const double at_start = Clearance(from, radius + reach);
  radius = std::min(radius, at_start * 0.999);
  const double least_step = std::max({radius / 2, length / kMostSweepSteps, kSkin});
  double room = at_start - radius;
  for (double clear = 0; clear < length;) {
    const double next = std::min(length, clear + std::max(room, least_step));
    room = Clearance(from + direction * next, radius + std::min(reach, length - next)) - radius;
    if (room < 0) {
      return Touching(from, direction, clear, next, radius);
    }
    clear = next;
  }
  return length;
}

/// Where a ball first touches, between a place that is clear and one that is not.
double Obstacles::Touching(const Vec3& from, const Vec3& direction, double clear, double blocked,
                           double radius) const {
  // Backing out of the nearest wall's plane is exact for a flat wall, and closes in on an edge.
  for (int step = 0; step < kMostBackSteps; ++step) {
    const Vec3 point = from + direction * blocked;
    const std::optional<Vec3> wall = Nearest(point, radius);
    if (!wall) return blocked;
    const double room = glm::distance(point, *wall);
    const double approach = room > 0 ? glm::dot(*wall - point, direction) / room : 0;
    const double back = (radius + kSkin / 10 - room) / std::max(approach, 1e-9);
    blocked = blocked - back > clear ? blocked - back : (clear + blocked) / 2;
  }
  return clear;
}

Vec3 Obstacles::LeaveBoxes(Vec3 point) const {
  for (const Box& box : boxes_) {
    Vec3 local = box.Local(point);
    const Vec3 depth = box.half_size - glm::abs(local);
    int axis = depth.x < depth.z ? 0 : 2;
    if (depth.y < depth[axis]) axis = 1;
    if (depth[axis] < 0) continue;
    local[axis] = std::copysign(box.half_size[axis] + kSkin, local[axis]);
    const Vec3 outside = box.pose.position + box.pose.rotation * local;
    if (!Hit(point, outside)) point = outside;
  }
  return point;
}

Vec3 Obstacles::PushClear(Vec3 point, double radius) const {
  point = LeaveBoxes(point);
  Vec3 best = point;
  double best_room = 0;
  for (int push = 0; push < kMostPushes; ++push) {
    const std::optional<Vec3> wall = Nearest(point, radius);
    if (!wall) return point;
    const double room = glm::distance(point, *wall);
    if (room > best_room) std::tie(best, best_room) = std::pair(point, room);
    if (room < kSkin / 100) break;
    // Half steps settle in the middle of a gap that is too narrow.
    const double step = (radius + kSkin - room) / (push < kMostPushes / 2 ? 1 : 2);
    const Vec3 move = (point - *wall) * (step / room);
    const std::optional<double> hit = Hit(point, point + move);
    point += move * (hit ? *hit / 2 : 1);
  }
  return best;
}

Vec3 Obstacles::Slide(Vec3 from, const Vec3& to, double radius) const {
  Vec3 left = to - from;
  from = PushClear(from, radius);
  for (int slide = 0; slide < kMostSlides && left != Vec3(0); ++slide) {
    const double length = glm::length(left);
    if (length == 0) break;
    const double share = Sweep(from, left / length, length, radius) / length;
    from += left * share;
    left *= 1 - share;
    const std::optional<Vec3> wall = Nearest(from, radius * 1.5);
    if (!wall || *wall == from) break;
    const Vec3 away = glm::normalize(from - *wall);
    left -= away * std::min(0.0, glm::dot(left, away));
  }
  return PushClear(from, radius);
}

}  // namespace camdirector
