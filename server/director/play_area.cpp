#include "director/play_area.h"

namespace camdirector {
namespace {

constexpr size_t kMostColumns = 100'000;  // some 4 MB
constexpr double kStorey = 4;             // the height of a column, in heights of a figure
constexpr double kSameScale = 3;  // the ratio of heights from one size of column to the next

}  // namespace

/// Packs a size and three indices, each of which wraps round.
uint64_t PlayArea::KeyOf(const Grid& grid, const Vec3& point, double height, const Vec3& steps) {
  constexpr double kCount = 0x1p16;
  const double scale = std::round(std::log(height / kPersonHeight) / std::log(kSameScale));
  const Vec3 size = Vec3(grid.width, std::max(kStorey, 2 * grid.width), grid.width) *
                    (kPersonHeight * std::pow(kSameScale, scale));
  const Vec3 column = glm::floor(point / size) + steps;
  uint64_t key = 0;
  for (const double index : {scale, column.x, column.y, column.z})
    key = key << 16U | static_cast<uint64_t>(index - kCount * std::floor(index / kCount));
  return key;
}

void PlayArea::Note(const Scene& scene, const Level* level) {
  std::array<size_t, 2> counts{};
  if (level != nullptr) counts = {level->mesh().vertices.size(), level->mesh().triangles.size()};
  if (counts != level_) *this = {};
  level_ = counts;
  for (Grid* grid : {&walked_, &indoors_, &outdoors_}) {
    if (grid->columns.size() > kMostColumns) grid->columns.clear();
    for (const Figure& figure : scene.figures) {
      for (int cell = 0; cell < std::max(1, scene.known_cells) && !figure.mark.scenery; ++cell) {
        if (figure.cells[cell].present)
          grid->columns.insert(KeyOf(*grid, figure.cells[cell].feet, figure.height, Vec3(0)));
      }
    }
  }
}

bool PlayArea::Holds(const Grid& grid, const Vec3& point, double height, int reach) {
  for (int right = -reach; right <= reach; ++right) {
    for (int forward = -reach; forward <= reach; ++forward) {
      if (grid.columns.contains(KeyOf(grid, point, height, Vec3(right, 0, forward))) ||
          grid.columns.contains(KeyOf(grid, point, height, Vec3(right, -1, forward))))
        return true;
    }
  }
  return false;
}

bool PlayArea::IsOver(const Vec3& point, double height) const {
  return Holds(walked_, point, height, 0);
}

bool PlayArea::IsNear(const Vec3& point, double height, bool indoors) const {
  return Holds(indoors ? indoors_ : outdoors_, point, height, 1);
}

}  // namespace camdirector
