#include "director/play_area.h"

namespace camdirector {
namespace {

constexpr size_t kMostColumns = 100'000;  // some 4 MB
constexpr double kStorey = 4;             // the height of a column, in heights of a figure
constexpr double kSameScale = 3;          // the greatest ratio of heights

}  // namespace

uint64_t PlayArea::KeyOf(const Grid& grid, const Vec3& point, int right, int up,
                         int forward) const {
  const auto index = [&](double metres, double size, int step) {
    constexpr double kCount = 0x1p21;
    return static_cast<uint64_t>(std::fmod(std::floor(metres / (size * height_)) + step, kCount) +
                                 kCount) %
           static_cast<uint64_t>(kCount);
  };
  return index(point.x, grid.width, right) << 42U | index(point.z, grid.width, forward) << 21U |
         index(point.y, std::max(kStorey, 2 * grid.width), up);
}

void PlayArea::Note(const Scene& scene, const Level* level) {
  if (level != level_ || scene.least_height > height_ * kSameScale ||
      scene.least_height < height_ / kSameScale) {
    *this = {};
    level_ = level;
    height_ = scene.least_height;
  }
  for (Grid* grid : {&walked_, &indoors_, &outdoors_}) {
    if (grid->columns.size() > kMostColumns) grid->columns.clear();
    for (const Figure& figure : scene.figures) {
      for (int cell = 0; cell < std::max(1, scene.known_cells) && !figure.mark.scenery; ++cell) {
        if (figure.cells[cell].present)
          grid->columns.insert(KeyOf(*grid, figure.cells[cell].feet, 0, 0, 0));
      }
    }
  }
}

bool PlayArea::Holds(const Grid& grid, const Vec3& point, int reach) const {
  for (int right = -reach; right <= reach; ++right) {
    for (int forward = -reach; forward <= reach; ++forward) {
      if (grid.columns.contains(KeyOf(grid, point, right, 0, forward)) ||
          grid.columns.contains(KeyOf(grid, point, right, -1, forward)))
        return true;
    }
  }
  return false;
}

bool PlayArea::IsOver(const Vec3& point) const { return Holds(walked_, point, 0); }

bool PlayArea::IsNear(const Vec3& point, bool indoors) const {
  return Holds(indoors ? indoors_ : outdoors_, point, 1);
}

}  // namespace camdirector
