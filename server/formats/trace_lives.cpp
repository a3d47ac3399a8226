#include "formats/trace_lives.h"

#include <algorithm>
#include <span>

#include "world/motion_guess.h"

namespace camdirector {
namespace {

constexpr Micros kShortestGap = std::chrono::milliseconds(250);

Seconds MedianStep(const std::vector<TraceRow>& rows) {
  std::vector<Micros> steps;
  for (size_t i = 1; i < rows.size(); ++i) steps.push_back(rows[i].time - rows[i - 1].time);
  if (steps.empty()) return {};
  std::ranges::sort(steps);
  return Seconds(steps[(steps.size() - 1) / 2] + steps[steps.size() / 2]) / 2;
}

/// Rows that are missing spread a jump over their time, so there a lower speed gives it away.
bool JumpsOverMissingRows(double metres, Seconds elapsed, Seconds median_step,
                          double speed_that_way) {
  constexpr double kSlowest = 20;  // m/s
  return elapsed > 3 * median_step && metres > 1.5 &&
         metres / elapsed.count() > std::max(kSlowest, 5 * speed_that_way);
}

/// The core's own guess, except that a step is travel if the entity goes on that way as fast.
void MarkTeleports(std::span<LifePoint> life, Seconds median_step, Axes axes) {
  const auto moved = [&](size_t i) {
    return (life[i].pose.position - life[i - 1].pose.position) * MetresPerUnit(axes);
  };
  const auto elapsed = [&](size_t i) { return Seconds(life[i].time - life[i - 1].time); };
  TeleportGuess guess;
  for (size_t i = 1; i < life.size(); ++i) {
    const double metres = glm::length(moved(i));
    const auto speed_that_way = [&](size_t step) {
      const bool exists = step > 0 && step < life.size() && metres > 0;
      return exists ? glm::dot(moved(step), moved(i) / metres) / elapsed(step).count() : 0;
    };
    const double onward = speed_that_way(i + 1);
    life[i].teleported =
        (guess.Step(metres, elapsed(i)) && LooksLikeTeleport(metres, elapsed(i), onward)) ||
        JumpsOverMissingRows(metres, elapsed(i), median_step,
                             std::max(speed_that_way(i - 1), onward));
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
  const Seconds median_step = MedianStep(rows);
  const Micros longest_step = std::max(kShortestGap, ToMicros(5 * median_step));
  std::vector<LifePoint> points;
  points.reserve(rows.size());
  size_t first = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool last = i + 1 == rows.size() || rows[i + 1].time - rows[i].time > longest_step;
    points.push_back(
        {.time = rows[i].time, .pose = {rows[i].position}, .tags = rows[i].tags, .last = last});
    if (!last) continue;
    const std::span<LifePoint> life = std::span(points).subspan(first);
    MarkTeleports(life, median_step, axes);
    FillRotations(life, std::span(rows).subspan(first, life.size()), axes);
    first = i + 1;
  }
  return points;
}

}  // namespace camdirector
