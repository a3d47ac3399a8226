#include "director/interest.h"

#include <algorithm>

#include "director/sight.h"

namespace camdirector {
namespace {

constexpr double kMoving = 0.15;
constexpr double kFocus = 1;
constexpr double kForEachInCrowd = 0.15;
constexpr double kAirtimeCost = 0.7;
constexpr double kForNearness = 0.9;
constexpr double kForFacing = 1.3;   // each other
constexpr double kAllyShare = 0.15;  // of the tension between two of one side
constexpr double kAimed = 0.96;      // cosine of the angle within which one faces another

// An event warms its participants.
constexpr Seconds kWarmBefore{1};  // half-life
constexpr Seconds kWarmAfter{1.5};
constexpr double kHint = 0.15;
constexpr double kMostHeat = 1.4;

bool IsActive(const Figure& figure, int cell) {
  const Presence& now = figure.cells[cell];
  const Presence& before = figure.cells[std::max(0, cell - 1)];
  return now.present && (glm::length(now.velocity) > figure.height / 4 ||
                         glm::dot(now.facing, before.facing) < 0.995);
}

/// How much one figure has to do with another that it can see.
std::pair<double, Presence::Cause> Tension(const Presence& one, const Presence& other,
                                           const DirectorSettings& settings) {
  const double distance = std::max(glm::distance(one.feet, other.feet), 1e-6);
  const Vec3 way = (other.feet - one.feet) / distance;
  const Vec3 level = way * Vec3(1, 0, 1);
  const double aimed = (glm::dot(one.facing, level) > kAimed * glm::length(level) ? 0.5 : 0) +
                       (glm::dot(other.facing, -level) > kAimed * glm::length(level) ? 0.5 : 0);
  const double battle = Nearness(distance, settings) * kForNearness +
                        Nearness(distance / 2, settings) * aimed * aimed * kForFacing;
  // The share of the gap that closes in a second.
  const double closing = std::clamp(glm::dot(one.velocity - other.velocity, way) /
                                        std::max(distance, settings.battle_range),
                                    0.0, 1.0) *
                         0.4;
  return {battle + closing,
          closing > battle ? Presence::Cause::kClosing : Presence::Cause::kBattle};
}

void WeighCompany(const SceneSources& sources, Scene& scene, size_t index, int cell) {
  const DirectorSettings& settings = sources.settings;
  Figure& figure = scene.figures[index];
  Presence& self = figure.cells[cell];
  if (!self.present || (!figure.focus && !IsActive(figure, cell))) return;
  const Vec3 head = figure.BodyIn(cell).At(kHeadShare);
  double highest = kMoving;
  double crowd = 0;
  self.cause = Presence::Cause::kMoving;
  for (size_t i = 0; i < scene.figures.size(); ++i) {
    if (i == index || !IsActive(scene.figures[i], cell)) continue;
    const Presence& other = scene.figures[i].cells[cell];
    crowd += Nearness(glm::distance(self.feet, other.feet), settings);
    auto [tension, cause] = Tension(self, other, settings);
    if (!figure.side.empty() && figure.side == scene.figures[i].side) tension *= kAllyShare;
    if (tension <= highest ||
        sources.walls.Blocks(head, scene.figures[i].BodyIn(cell).At(kHeadShare)))
      continue;
    std::tie(highest, self.cause, self.rival) = std::tuple(tension, cause, static_cast<int>(i));
  }
  self.interest = highest + (figure.focus ? kFocus + kForEachInCrowd * crowd : 0);
  if (figure.focus && crowd > 2) self.cause = Presence::Cause::kCrowd;
}

double Heat(std::span<const WeighedEvent> events, EntityId id, Micros time) {
  double heat = 0;
  for (const auto& [event, weight] : events) {
    if (id == 0 || (event.subject != id && event.object != id)) continue;
    // One that is over only hints at more to come.
    heat += time < event.time
                ? weight * std::exp2((time - event.time) / kWarmBefore)
                : std::min(weight, kHint) * std::exp2((event.time - time) / kWarmAfter);
  }
  return std::min(kMostHeat, heat);
}

}  // namespace

void WeighInterest(const SceneSources& sources, Scene& scene) {
  for (int cell = 0; cell < scene.cells; ++cell) {
    for (size_t i = 0; i < scene.figures.size(); ++i) WeighCompany(sources, scene, i, cell);
  }
  for (Figure& figure : scene.figures) {
    const double fairness =
        figure.focus ? 1 : 1 / (1 + kAirtimeCost * sources.memory.AirtimeOf(figure.mark.id));
    for (int cell = 0; cell < scene.cells; ++cell) {
      double& interest = figure.cells[cell].interest;
      interest = (interest + Heat(sources.events, figure.mark.id, scene.MiddleOf(cell))) * fairness;
    }
  }
}

}  // namespace camdirector
