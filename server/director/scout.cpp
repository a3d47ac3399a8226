#include "director/scout.h"

#include <algorithm>

#include "director/sight.h"

namespace camdirector {
namespace {

constexpr int kTries = 16;
constexpr double kHighlightShare = 0.7;
constexpr double kOpeningShare = 0.3;
constexpr double kNudgeShare = 0.15;
constexpr double kMoveShare = 0.35;
constexpr int kCellsAround = 7;

// In heights of a subject.
constexpr double kClearanceInHeights = 0.17;
constexpr double kNearest = 2;
constexpr double kFarthest = 14;

constexpr Seconds kShortestMove{1};
constexpr double kBriskness = 2;  // the most acceleration, in top speeds a second

}  // namespace

std::optional<Setup> Scout::Find(std::span<const Booking> booked) {
  const std::optional<Errand> errand = ChooseErrand();
  if (!errand) return std::nullopt;
  // The shot that has the errand's cell, or the one before it, which could last longer.
  const int cell = errand->cell - Below(5);
  const auto booking = std::ranges::find_if(
      booked, [&](const Booking& next) { return next.end > cell && next.setup.is_place(); });
  const bool for_scenery = scene_.figures[errand->figure].mark.scenery.has_value();
  const double choice = booking == booked.end() || for_scenery ? 1 : Between(0, 1);

  std::optional<Setup> best;
  double best_promise = 0;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    std::optional<Setup> setup;
    if (choice < kNudgeShare && !booking->setup.on_air) {
      setup = Nudged(booking->setup);
    } else if (choice < kNudgeShare + kMoveShare && settings_.max_speed > 0) {
      setup = Moved(*booking, *errand);
    } else if (const auto place = PlaceFor(*errand)) {
      setup = for_scenery ? Drifting(*place, *errand) : Setup{.dolly = {*place}};
    }
    const double promise = setup ? Promise(*setup, *errand) : 0;
    if (promise > best_promise && MayStand(setup->dolly.At(kMaxGameTime), *errand))
      std::tie(best, best_promise) = std::pair(std::move(setup), promise);
  }
  return best;
}

std::optional<Scout::Errand> Scout::ChooseErrand() {
  for (int figure = 0; std::cmp_less(figure, scene_.figures.size()); ++figure) {
    if (IsOpeningOn(settings_, scene_, figure, 0) && scene_.figures[figure].cells[0].present &&
        Between(0, 1) < kOpeningShare)
      return Errand{0, figure, nullptr};
  }
  if (!scene_.highlights.empty() && Between(0, 1) < kHighlightShare) {
    const Highlight* one = &scene_.highlights[Below(scene_.highlights.size())];
    const Highlight* other = &scene_.highlights[Below(scene_.highlights.size())];
    const Highlight* highlight = other->worth > one->worth ? other : one;
    const int cell = scene_.CellOf(highlight->time - kRunUp.back());
    if (cell > 0 && cell < scene_.cells)
      return Errand{cell, highlight->who[Below(highlight->who.size())], highlight};
  }
  const int cell = Below(scene_.cells);
  std::optional<Errand> best;
  double highest = 0;
  for (int figure = 0; std::cmp_less(figure, scene_.figures.size()); ++figure) {
    const Presence& presence = scene_.figures[figure].cells[cell];
    const double draw = presence.present ? (presence.interest + 0.1) * Between(0.1, 1) : 0;
    if (draw > highest) std::tie(best, highest) = std::pair(Errand{cell, figure, nullptr}, draw);
  }
  return best;
}

/// As far along a line as leaves a camera room, so always on the same side of every wall.
std::optional<Vec3> Scout::Along(const Vec3& from, const Vec3& direction, double length) const {
  const double room = scene_.least_height * kClearanceInHeights;
  const double reach = length + 2 * room;
  const Vec3 place =
      from +
      direction * (reach * walls_.Hit(from, from + direction * reach).value_or(1) - 2 * room);
  const bool usable =
      glm::dot(place - from, direction) > 0 && walls_.Clearance(place, room) >= room;
  return usable ? std::optional(place) : std::nullopt;
}

std::optional<Vec3> Scout::PlaceFor(const Errand& errand) {
  const Body body = errand.highlight != nullptr ? errand.highlight->run_up[Below(2)][errand.figure]
                                                : scene_.figures[errand.figure].BodyIn(errand.cell);
  const Vec3& feet = body.feet;
  if (feet == kNowhere) return std::nullopt;
  double yaw = Between(0, 360);
  if (errand.highlight != nullptr && errand.highlight->who.size() == 2 && Below(2) == 0) {
    // From behind one of two, the other is in frame as well.
    const std::vector<int>& who = errand.highlight->who;
    yaw =
        AnglesOf(feet - errand.highlight->run_up.back()[who[0] + who[1] - errand.figure].feet).yaw +
        Between(-50, 50);
  }
  const Vec3 direction = RotationOf({yaw, -Between(4, 32)}) * kForward;
  const double length = body.height * std::exp(Between(std::log(kNearest), std::log(kFarthest)));
  return Along(body.At(kHeadShare), direction, length);
}

std::optional<Setup> Scout::Nudged(Setup setup) {
  const Vec3 direction = RotationOf({Between(0, 360), Between(-25, 20)}) * kForward;
  const auto place = Along(setup.dolly.from, direction, scene_.least_height * Between(0.2, 2.5));
  if (!place || (walls_.empty() && direction.y < 0)) return std::nullopt;
  setup.dolly = {*place};
  return setup;
}

/// Adds a move that ends about when the errand is due, in place of any that has not begun by then.
std::optional<Setup> Scout::Moved(const Booking& booking, const Errand& errand) {
  Setup setup = booking.setup;
  std::vector<Dolly::Move>& moves = setup.dolly.moves;
  const Micros end = scene_.MiddleOf(errand.cell) + ToMicros(Seconds(Between(-0.4, 0.8)));
  Micros start = std::max(scene_.start, end - ToMicros(Seconds(Between(kShortestMove.count(), 4))));
  while (!moves.empty() && moves.back().start >= scene_.start && moves.back().end > start)
    moves.pop_back();
  if (!moves.empty()) start = std::max(start, moves.back().end);
  if (end - start < kShortestMove) return std::nullopt;

  const std::optional<Vec3> goal = PlaceFor(errand);
  const Vec3 from = setup.dolly.At(start);
  if (!goal || *goal == from) return std::nullopt;
  const double seconds = Seconds(end - start).count();
  // An eased move peaks at 1.5 times its mean speed, and at 6 length / time^2 in acceleration.
  const double longest = std::min(settings_.max_speed * seconds / 1.5,
                                  settings_.max_speed * kBriskness * seconds * seconds / 6);
  const Vec3 direction = glm::normalize(*goal - from);
  const auto place = Along(from, direction, std::min(longest, glm::distance(from, *goal)));
  if (!place) return std::nullopt;
  const double length = glm::distance(from, *place);
  if (walls_.Sweep(from, direction, length, scene_.least_height * kClearanceInHeights * 0.7) <
      length)
    return std::nullopt;
  moves.push_back({start, end, *place});
  return setup;
}

/// A still picture of an empty level would look like a fault, so the camera creeps in.
Setup Scout::Drifting(const Vec3& place, const Errand& errand) const {
  constexpr double kShare = 0.3;  // of the way
  constexpr Micros kHalfTime = std::chrono::seconds(9);
  const Vec3 way =
      (scene_.figures[errand.figure].BodyIn(errand.cell).At(kHeadShare) - place) * kShare;
  const double length = glm::length(way);
  if (settings_.max_speed * Seconds(kHalfTime).count() < length ||
      walls_.Sweep(place, way / length, length, scene_.least_height * kClearanceInHeights * 0.7) <
          length)
    return {.dolly = {place}};
  const Micros middle = scene_.MiddleOf(errand.cell);
  return {.dolly = {place, {{middle - kHalfTime, middle + kHalfTime, place + way}}}};
}

/// A line of sight may lead out through a hole in the level. The game's volumes settle that, and
/// without them a place must be near the play, and no more in the open than the players are.
bool Scout::MayStand(const Vec3& place, const Errand& errand) const {
  constexpr double kAnyDistance = 1e4;  // m
  if (!walls_.Allows(place)) return false;
  if (walls_.keeps_in() || scene_.figures[errand.figure].mark.scenery) return true;
  const double height = scene_.figures[errand.figure].height;
  if (!area_.IsNear(place, height, scene_.indoors)) return false;
  return !scene_.indoors ||
         walls_.WallsRound(place, kAnyDistance) >= (area_.IsOver(place, height) ? 3 : 5);
}

/// A cheap guess at a setup's worth round the time of an errand.
double Scout::Promise(const Setup& setup, const Errand& errand) const {
  double promise = 0;
  for (const Highlight& highlight : scene_.highlights) {
    if (std::abs(scene_.CellOf(highlight.time) - errand.cell) <= kCellsAround)
      promise += judge_.CatchOf(setup, highlight).worth;
  }
  for (int cell = errand.cell - 6; cell <= errand.cell + 6; cell += 2) {
    if (cell >= 0 && cell < scene_.cells)
      promise += judge_.Quality(setup, setup.EyeAt(scene_, cell), errand.figure, cell);
  }
  return promise;
}

}  // namespace camdirector
