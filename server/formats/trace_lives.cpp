#include "formats/trace_lives.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "session/refusal.h"
#include "world/motion_mender.h"

namespace camdirector {
namespace {

constexpr Micros kShortestGap = std::chrono::milliseconds(250);
constexpr double kOutOfLineSpeed = 5;  // times an entity's speed the same way

Seconds MedianStep(const std::vector<TraceRow>& rows) {
  std::vector<Micros> steps;
  for (size_t i = 1; i < rows.size(); ++i) steps.push_back(rows[i].time - rows[i - 1].time);
  if (steps.empty()) return {};
  std::ranges::sort(steps);
  return Seconds(steps[(steps.size() - 1) / 2] + steps[steps.size() / 2]) / 2;
}

/// A longer step is a gap, in which the entity is absent.
Micros LongestStep(Seconds median_step, const TraceReading& reading) {
  return std::max({kShortestGap, ToMicros(5 * median_step), ToMicros(reading.bridged_gap)});
}

/// Rows that are missing spread a jump over their time, so there a lower speed gives it away.
bool JumpsOverMissingRows(double metres, Seconds elapsed, Seconds median_step,
                          double speed_that_way) {
  constexpr double kSlowest = 20;  // m/s
  return elapsed > 3 * median_step && metres > 1.5 &&
         metres / elapsed.count() > std::max(kSlowest, kOutOfLineSpeed * speed_that_way);
}

/// The next row with another position than row `i`, if it comes as soon as a repeated value ends.
std::optional<size_t> NextChange(std::span<const LifePoint> life, size_t i) {
  size_t next = i + 1;
  while (next < life.size() && life[next].pose.position == life[i].pose.position) ++next;
  const bool soon =
      next < life.size() && (next == i + 1 || life[next].time - life[i].time <= kMendingTime);
  return soon ? std::optional(next) : std::nullopt;
}

/// The core's own guess, except that a step is travel if the entity goes on that way as fast.
void MarkTeleports(std::span<LifePoint> life, Seconds median_step, Axes axes) {
  const auto position = [&](size_t i) { return PositionToCore(life[i].pose.position, axes); };
  const auto elapsed = [&](size_t from, size_t to) {
    return Seconds(life[to].time - life[from].time);
  };
  MotionMender guess;
  guess.Step(life[0].time, position(0), Jump::kUnsaid, life[0].time);
  size_t changed = 0;  // the first row with the position before this one
  for (size_t i = 1; i < life.size(); ++i) {
    const bool guessed =
        guess.Step(life[i].time, position(i), Jump::kUnsaid, life[i - 1].time).teleported;
    const Vec3 step = position(i) - position(i - 1);
    const double metres = glm::length(step);
    if (metres == 0) continue;
    const auto speed_that_way = [&](size_t from, size_t to) {
      return glm::dot(position(to) - position(from), step / metres) / elapsed(from, to).count();
    };
    const std::optional<size_t> next = NextChange(life, i);
    const double onward = next ? speed_that_way(i, *next) : 0;
    // Where values are repeated, this step may have taken as long as the next does.
    const Seconds taken =
        next > i + 1 ? std::clamp(elapsed(i, *next), elapsed(i - 1, i), elapsed(changed, i))
                     : elapsed(i - 1, i);
    life[i].teleported =
        (guessed && metres > kOutOfLineSpeed * onward * taken.count()) ||
        JumpsOverMissingRows(metres, elapsed(i - 1, i), median_step,
                             std::max(i > 1 ? speed_that_way(i - 2, i - 1) : 0, onward));
    changed = i;
  }
}

/// The way that the entity faces at each row, by its motion. Empty until it has moved.
std::vector<std::optional<Quat>> FacingsOf(std::span<const LifePoint> life, Axes axes) {
  MotionMender guess;
  std::vector<std::optional<Quat>> facings;
  for (size_t i = 0; i < life.size(); ++i) {
    const MotionMender::Findings found =
        guess.Step(life[i].time, PositionToCore(life[i].pose.position, axes),
                   life[i].teleported ? Jump::kGuessed : Jump::kNone, life[i > 0 ? i - 1 : 0].time);
    facings.push_back(found.facing);
    for (size_t row = i; found.false_samples && life[row].time > found.false_samples->after; --row)
      facings[row] = found.facing;
  }
  return facings;
}

void FillRotations(std::span<LifePoint> life, std::span<const TraceRow> rows, Axes axes) {
  const std::vector<std::optional<Quat>> facings = FacingsOf(life, axes);
  std::optional<Quat> known;
  size_t waiting = 0;  // rows before the first known rotation take that one
  for (size_t i = 0; i < life.size(); ++i) {
    life[i].guessed_rotation = !rows[i].rotation;
    if (rows[i].rotation) {
      known = rows[i].rotation;
    } else if (facings[i]) {
      known = RotationFromCore(*facings[i], axes);
    }
    for (; known && waiting <= i; ++waiting) life[waiting].pose.rotation = *known;
  }
}

/// How far an entity's velocity across a gap is from that just before or after it, as a share.
double ChangeAcross(std::span<const TraceRow> rows, size_t before) {
  const auto velocity = [&](size_t i) {
    return (rows[i + 1].position - rows[i].position) / InSeconds(rows[i + 1].time - rows[i].time);
  };
  const Vec3 across = velocity(before);
  double least = INFINITY;
  if (before > 0) least = glm::distance(velocity(before - 1), across);
  if (before + 2 < rows.size())
    least = std::min(least, glm::distance(velocity(before + 1), across));
  return across != Vec3(0) ? least / glm::length(across) : INFINITY;
}

}  // namespace

std::vector<LifePoint> MarkLives(const TraceEntity& entity, Axes axes,
                                 const TraceReading& reading) {
  const std::vector<TraceRow>& rows = entity.rows;
  const Seconds median_step = MedianStep(rows);
  const Micros longest_step = LongestStep(median_step, reading);
  const double scale = reading.unit ? *reading.unit / MetresPerUnit(axes) : 1;
  const bool y_is_up = PositionFromCore(kUp, axes).y != 0;
  std::vector<LifePoint> points;
  points.reserve(rows.size());
  size_t first = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    const bool last = i + 1 == rows.size() || rows[i + 1].time - rows[i].time > longest_step;
    Vec3 position = rows[i].position * scale;
    if (reading.flat && y_is_up) std::swap(position.y, position.z);
    points.push_back({.time = rows[i].time,
                      .pose = {position},
                      .tags = rows[i].tags,
                      .body = {rows[i].body.height * scale, rows[i].body.origin_share,
                               rows[i].body.eye_height * scale},
                      .last = last,
                      .aim = rows[i].aim});
    if (!last) continue;
    const std::span<LifePoint> life = std::span(points).subspan(first);
    MarkTeleports(life, median_step, axes);
    FillRotations(life, std::span(rows).subspan(first, life.size()), axes);
    first = i + 1;
  }
  return points;
}

std::optional<std::string> WarningOfGaps(const Match& match) {
  constexpr double kRoughly = 0.5;
  constexpr double kClosely = 0.1;
  constexpr size_t kPattern = 3;  // gaps
  bool any_close = false;
  size_t gaps = 0;
  size_t doubtful = 0;
  Micros longest{0};
  std::string first;
  for (const TraceEntity& entity : match.entities) {
    const std::vector<TraceRow>& rows = entity.rows;
    const Micros longest_step = LongestStep(MedianStep(rows), match.reading);
    const auto step_after = [&](size_t i) { return rows[i + 1].time - rows[i].time; };
    for (size_t i = 0; i + 1 < rows.size(); ++i) {
      if (step_after(i) <= longest_step) continue;
      ++gaps;
      // A game does not bring an entity back for one row, but a slow logger does.
      const bool lone_row = i + 2 < rows.size() && step_after(i + 1) > longest_step;
      const double change = ChangeAcross(rows, i);
      if (!lone_row && change > kRoughly) continue;
      any_close = any_close || change < kClosely;
      longest = std::max(longest, step_after(i));
      if (doubtful++ == 0)
        first = fmt::format("at {:.1f} s, {} has no row for {:.3g} s", InSeconds(rows[i].time),
                            Quoted(entity.name), InSeconds(step_after(i)));
    }
  }
  // A few respawns lie that way by chance.
  if ((!any_close && doubtful < kPattern) || 2 * doubtful < gaps) return std::nullopt;
  return fmt::format(
      "{} and counts as absent, so every camera loses it, though it seems to go on its way; {} "
      "gaps are like that. --bridge-gaps {} keeps it present",
      first, doubtful, std::ceil(InSeconds(longest)));
}

}  // namespace camdirector
