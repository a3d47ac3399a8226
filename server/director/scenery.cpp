#include "director/scenery.h"

#include <algorithm>
#include <random>

#include "math/rotation.h"

namespace camdirector {
namespace {

constexpr Micros kTurn = std::chrono::seconds(7);  // for each part
constexpr int kLeastEmptyCells = 12;
constexpr int kSpotsTried = 40;
constexpr int kMostDraws = 400;
constexpr int kDirections = 8;

// In heights of a subject.
constexpr double kFarEnough = 12;
constexpr double kTallest = 3;
constexpr double kAnyWall = 1e3;

/// The middle of a triangle, if it is level enough to stand on.
std::optional<Vec3> FloorOf(const PlacedLevel& placed, size_t triangle) {
  const LevelMesh& mesh = placed.level->mesh();
  std::array<Vec3, 3> corners{};
  for (size_t i = 0; i < corners.size(); ++i) {
    const auto& vertex = mesh.vertices[mesh.triangles[triangle][i]];
    corners[i] = {vertex[0], vertex[1], vertex[2]};
  }
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (std::abs(normal.y) <= 0.8 * glm::length(normal)) return std::nullopt;
  return placed.place + (corners[0] + corners[1] + corners[2]) / 3.0;
}

/// A good view is long in many directions, and ends on something. From a roof it ends on nothing.
double RoominessOf(const Vec3& floor, double height, const Obstacles& walls) {
  const Vec3 eye = floor + kUp * height;
  if (walls.Hit(floor + kUp * (height / 10), eye + kUp * height) || !walls.Allows(eye)) return 0;
  double roominess = walls.Blocks(eye, eye + kUp * (height * kAnyWall)) ? 1 : 0.5;
  for (int i = 0; i < kDirections; ++i) {
    const Vec3 way = RotationOf({360.0 * i / kDirections}) * kForward * (height * kAnyWall);
    const std::optional<double> hit = walls.Hit(eye, eye + way);
    roominess *= hit ? 1 + std::min(*hit * kAnyWall, kFarEnough) : 1.5;
  }
  return roominess;
}

std::optional<Mark> PartFor(int64_t turn, const SceneSources& sources) {
  const PlacedLevel& placed = sources.world.level();
  const double height = sources.settings.height;
  std::mt19937 random(static_cast<uint32_t>(turn) + sources.settings.seed);
  std::optional<Mark> best;
  double highest = 0;
  for (int draw = 0, tried = 0; draw < kMostDraws && tried < kSpotsTried; ++draw) {
    const std::optional<Vec3> floor = FloorOf(placed, random() % placed.level->mesh().visible());
    if (!floor) continue;
    ++tried;
    const double roominess = RoominessOf(*floor, height, sources.walls);
    if (roominess > highest) std::tie(best, highest) = std::pair(Mark{0, *floor}, roominess);
  }
  if (!best) return best;
  const Vec3 head = best->place + kUp * height;
  const double above = sources.walls.Hit(head, head + kUp * (2 * kTallest * height)).value_or(1);
  best->scenery = height * std::max(1.0, kTallest * above);
  return best;
}

}  // namespace

void AddScenery(const SceneSources& sources, Scene& scene) {
  const auto has_someone = [&](int cell) {
    return std::ranges::any_of(scene.figures,
                               [&](const Figure& figure) { return figure.cells[cell].present; });
  };
  const auto& level = sources.world.level().level;
  if (!level || level->mesh().visible() == 0 || !sources.settings.free_places ||
      sources.restriction != Restriction{})
    return;
  int empty = 0;
  while (empty < scene.cells && !has_someone(empty)) ++empty;
  // A part that is on air stays a figure until someone has come.
  if (empty < (sources.on_air == 0 ? 1 : kLeastEmptyCells)) return;

  const auto turn_of = [&](int cell) {
    return static_cast<int64_t>(std::floor(Seconds(scene.MiddleOf(cell)) / kTurn));
  };
  for (int64_t turn = turn_of(0); turn <= turn_of(empty - 1); ++turn) {
    const std::optional<Mark> part = PartFor(turn, sources);
    if (!part || scene.figures.size() == kMostFigures) continue;
    Figure& figure = scene.figures.emplace_back(Figure{.mark = *part, .height = *part->scenery});
    for (int cell = 0; cell < scene.cells; ++cell)
      figure.cells.push_back(
          {.present = cell < empty && turn_of(cell) == turn, .feet = part->place});
  }
}

}  // namespace camdirector
