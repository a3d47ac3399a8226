#include "formats/trace_lives.h"

#include <algorithm>
#include <span>

#include "world/motion_guess.h"

namespace camdirector {
namespace {

/// The longest step that is not a gap: 0.25 s, or five median steps if that is more.
Micros LongestStep(const std::vector<TraceRow>& rows) {
  constexpr Micros kShortestGap = std::chrono::milliseconds(250);
  std::vector<Micros> steps;
  for (size_t i = 1; i < rows.size(); ++i) steps.push_back(rows[i].time - rows[i - 1].time);
  if (steps.empty()) return kShortestGap;
  std::ranges::sort(steps);
  const Micros twice_median = steps[(steps.size() - 1) / 2] + steps[steps.size() / 2];
  return std::max(kShortestGap, 5 * twice_median / 2);
}

/// The core's own guess, except that a step is travel if the entity goes on that way as fast.
void MarkTeleports(std::span<LifePoint> life, Axes axes) {
  const auto moved = [&](size_t i) {
    return (life[i].pose.position - life[i - 1].pose.position) * MetresPerUnit(axes);
  };
  const auto elapsed = [&](size_t i) { return Seconds(life[i].time - life[i - 1].time); };
  TeleportGuess guess;
  for (size_t i = 1; i < life.size(); ++i) {
    const double metres = glm::length(moved(i));
    if (!guess.Step(metres, elapsed(i))) continue;
    const bool has_next = i + 1 < life.size();
    const double onward_speed =
        has_next ? glm::dot(moved(i + 1), moved(i) / metres) / elapsed(i + 1).count() : 0;
    life[i].teleported = LooksLikeTeleport(metres, elapsed(i), onward_speed);
  }
}

void FillRotations(std::span<LifePoint> life, std::span<const TraceRow> rows, Axes axes) {
  FacingGuess guess;
  std::optional<Quat> known;
  size_t waiting = 0;  // rows before the first known rotation take that one
  for (size_t i = 0; i < life.size(); ++i) {
    const auto facing = guess.Step(PositionToCore(rows[i].position, axes), life[i].teleported);
    if (rows[i].rotation) {
      known = rows[i].rotation;
    } else if (facing) {
      known = RotationFromCore(*facing, axes);
    }
    for (; known && waiting <= i; ++waiting) life[waiting].pose.rotation = *known;
  }
}

}  // namespace

std::vector<LifePoint> MarkLives(const TraceEntity& entity, Axes axes) {
  const std::vector<TraceRow>& rows = entity.rows;
  const Micros longest_step = LongestStep(rows);
  std::vector<LifePoint> points;
  points.reserve(rows.size());
  size_t first = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool last = i + 1 == rows.size() || rows[i + 1].time - rows[i].time > longest_step;
    points.push_back(
        {.time = rows[i].time, .pose = {rows[i].position}, .tags = rows[i].tags, .last = last});
    if (!last) continue;
    const std::span<LifePoint> life = std::span(points).subspan(first);
    MarkTeleports(life, axes);
    FillRotations(life, std::span(rows).subspan(first, life.size()), axes);
    first = i + 1;
  }
  return points;
}

}  // namespace camdirector
