#include "cli/monitor_wall.h"

#include <fmt/core.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include "camdirector/view.h"

namespace camdirector {
namespace {

constexpr int kColumns = 25;  // a character is about twice as tall as wide, so this is 16:9
constexpr int kRows = 7;
constexpr size_t kMonitorsInARow = 3;
constexpr int kWallSteps = 16;      // along one edge of each triangle
constexpr int kGroundReach = 60;    // m
constexpr int kGroundSpacing = 10;  // m

std::vector<std::string> DrawMonitor(const client::Sampled& view,
                                     std::span<const client::Entity> entities,
                                     const LevelFile& level) {
  std::vector<std::string> lines(kRows, std::string(kColumns, ' '));
  const glm::dmat4 to_clip = glm::make_mat4(ProjectionMatrix(view.pose.lens, 0.5, 500).data()) *
                             glm::make_mat4(ViewMatrix(view.pose).data());
  const auto plot = [&](double x, double y, double z, char mark) {
    const glm::dvec4 clip = to_clip * glm::dvec4(x, y, z, 1);
    if (std::max({std::abs(clip.x), std::abs(clip.y), std::abs(clip.z)}) >= clip.w) return;
    const auto row = static_cast<size_t>((1 - clip.y / clip.w) / 2 * kRows);
    const auto column = static_cast<size_t>((1 + clip.x / clip.w) / 2 * kColumns);
    lines.at(row).at(column) = mark;
  };
  for (int x = -kGroundReach; x <= kGroundReach; x += kGroundSpacing) {
    for (int z = -kGroundReach; z <= kGroundReach; z += kGroundSpacing) plot(x, 0, z, '.');
  }
  for (const auto& triangle : level.triangles) {
    for (int step = 0; step <= kWallSteps; ++step) {
      const Vec3 point = glm::mix(level.vertices[triangle[0]], level.vertices[triangle[1]],
                                  1.0 * step / kWallSteps);
      plot(point.x, point.y, point.z, '#');
    }
  }
  for (const client::Entity& entity : entities) {
    const auto initial = static_cast<unsigned char>(entity.info->name[0]);
    plot(entity.position.x, entity.position.y + 0.5, entity.position.z,
         std::isalnum(initial) != 0 ? static_cast<char>(std::toupper(initial)) : '?');
  }
  return lines;
}

}  // namespace

std::string DrawMonitorWall(std::span<const client::Sampled> views,
                            std::span<const client::Entity> entities, const LevelFile& level) {
  std::string wall;
  while (!views.empty()) {
    std::vector<std::string> lines(kRows + 1);
    const size_t count = std::min(views.size(), kMonitorsInARow);
    for (const client::Sampled& view : views.first(count)) {
      lines[0] += fmt::format("+{:-<{}}", fmt::format(" {} ", view.feed), kColumns);
      const std::vector<std::string> picture = DrawMonitor(view, entities, level);
      for (size_t row = 0; row < picture.size(); ++row) lines[row + 1] += "|" + picture[row];
    }
    for (const std::string& line : lines) wall += line + line.front() + "\n";
    views = views.subspan(count);
    if (views.empty()) wall += "+" + std::string(lines[0].size() - 1, '-') + "+\n";
  }
  return wall;
}

}  // namespace camdirector
