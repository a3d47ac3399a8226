#include "director/planning.h"

#include <algorithm>

#include "director/shot_list.h"
#include "director/sight.h"
#include "rigs/escort.h"
#include "rigs/screen.h"

namespace camdirector {
namespace {

// What it costs an escort to go on, in the unit of a cell's worth.
constexpr double kHiddenToll = 5;        // with a subject who is behind a wall
constexpr double kHandOverToll = 6;      // with a new subject
constexpr double kQuarterTurnToll = 30;  // for turning to that one; it goes with the square
constexpr double kHandOverRange = 8;     // in heights of the new subject

bool MayRide(Ride ride, int figure, const Scene& scene, const DirectorSettings& settings) {
  if (scene.figures[figure].mark.id == 0) return false;
  // With little foresight, subjects outrun a free place, and nobody knows who will score.
  if (ride == Ride::kEscort) {
    const bool opens = settings.opening.may_escort && IsOpeningOn(settings, scene, figure, 0);
    return settings.free_places && settings.max_speed > 0 &&
           (settings.foresight < kAmpleForesight || opens);
  }
  const auto is_theirs = [&](const Highlight& highlight) {
    return highlight.is_key && highlight.who.front() == figure;
  };
  return settings.eyes_share > 0 && (settings.foresight < 2 * settings.lead_in ||
                                     std::ranges::any_of(scene.highlights, is_theirs));
}

/// `offset` is from the figure's feet.
Setup RideWith(Ride ride, int figure, const Vec3& offset, const DirectorSettings& settings) {
  return {.dolly = {offset},
          .shows = Bit(figure),
          .subject = figure,
          .rides_with = figure,
          .slope = Lens::SlopeOf(settings.max_fov),
          .ride = ride};
}

}  // namespace

Planning::Planning(Scene scene, std::span<const PlannedShot> earlier, const CameraBank& bank,
                   const Obstacles& walls, const Pose& own, const DirectorSettings& settings,
                   Shares shares, int scouts)
    : scene_(std::move(scene)), shares_(std::move(shares)) {
  for (const PlannedShot& shot : earlier) {
    if (!shot.is_place()) continue;
    Setup setup{.dolly = shot.dolly, .on_air = &shot == &earlier.front()};
    if (const PlannedShot::Beat* beat =
            setup.on_air ? shot.BeatAt(scene_.start - kPlanCell / 2) : nullptr) {
      const auto lead = std::ranges::find(scene_.figures, beat->lead.id,
                                          [](const Figure& figure) { return figure.mark.id; });
      if (lead != scene_.figures.end())
        setup.follows = static_cast<int>(lead - scene_.figures.begin());
    }
    setup.dolly.ForgetBefore(scene_.start - kViewMemory);
    const bool last = &shot == &earlier.back();
    booked_.push_back(
        {setup, scene_.CellOf(shot.start), last ? scene_.cells : scene_.CellOf(shot.end)});
    known_.push_back(setup);
    // The same place, without a move that has not begun.
    if (setup.dolly.moves.empty() || setup.dolly.moves.back().start < scene_.start) continue;
    setup.dolly.moves.pop_back();
    known_.push_back(std::move(setup));
  }
  for (const CameraHandle& camera : settings.cameras) {
    const bool on_air = !earlier.empty() && earlier.front().camera == camera;
    std::optional<Setup> setup = SetupOf(camera, bank);
    if (!setup || (setup->shows == 0 && !on_air)) continue;
    setup->on_air = on_air;
    known_.push_back(*std::move(setup));
  }
  for (const Ride ride : {Ride::kEscort, Ride::kEyes})
    AddRides(ride, earlier.empty() ? nullptr : earlier.data(), own.position, settings);
  if (!earlier.empty() && earlier.front().ride == Ride::kEscort)
    AddHandOvers(earlier.front(), walls, own, settings);
  pieces_ = known_.size() + (settings.free_places ? scouts : 0);
}

/// One setup for each figure that may be ridden with, and for the ride that is on air.
void Planning::AddRides(Ride ride, const PlannedShot* on_air, const Vec3& own_place,
                        const DirectorSettings& settings) {
  bool goes_on = on_air != nullptr && on_air->ride == ride;
  for (int i = 0; std::cmp_less(i, scene_.figures.size()); ++i) {
    const Figure& figure = scene_.figures[i];
    const bool is_on_air = goes_on && figure.mark.id == on_air->subject && figure.mark.id != 0;
    if (!is_on_air && !MayRide(ride, i, scene_, settings)) continue;
    const Presence& now = figure.cells.front();
    Vec3 offset = kUp * (figure.height * kHeadShare);
    if (ride == Ride::kEscort)
      offset = is_on_air ? own_place - now.feet : Escort::UsualOffset(now.facing, figure.height);
    known_.push_back(RideWith(ride, i, offset, settings));
    known_.back().on_air = is_on_air;
    goes_on = goes_on && !is_on_air;
  }
  // Its subject has gone, but the shot must still last its time.
  if (goes_on)
    known_.push_back({.dolly = {own_place},
                      .on_air = true,
                      .slope = Lens::SlopeOf(settings.max_fov),
                      .ride = ride});
}

/// An escort can pass to another figure that is near and in sight, with no cut. It is the readier
/// to do so while a wall hides its own.
void Planning::AddHandOvers(const PlannedShot& on_air, const Obstacles& walls, const Pose& own,
                            const DirectorSettings& settings) {
  for (int i = 0; std::cmp_less(i, scene_.figures.size()); ++i) {
    const Figure& figure = scene_.figures[i];
    const Vec3 chest = figure.BodyIn(0).At(kChestShare);
    const bool hidden = walls.Blocks(own.position, chest);
    if (figure.mark.id == on_air.subject) {
      for (Setup& setup : known_) {
        if (hidden && setup.on_air && setup.subject == i) setup.toll = kHiddenToll;
      }
    } else if (!hidden && figure.cells.front().present &&
               MayRide(Ride::kEscort, i, scene_, settings) &&
               glm::distance(own.position, chest) < kHandOverRange * figure.height) {
      known_.push_back(
          RideWith(Ride::kEscort, i, own.position - figure.cells.front().feet, settings));
      known_.back().on_air = true;
      known_.back().toll =
          kHandOverToll +
          kQuarterTurnToll *
              std::pow(AngleBetween(own.rotation * kForward, chest - own.position) / 90, 2);
    }
  }
}

/// A camera is taken to go on as it is: with its subject, or on those that it has in frame.
std::optional<Setup> Planning::SetupOf(const CameraHandle& camera, const CameraBank& bank) const {
  const Picture* picture = bank.Find(camera);
  if (picture == nullptr) return std::nullopt;
  const Shot& shot = picture->shot;
  const double depth = std::max(glm::distance(shot.pose.position, shot.pivot), 1e-3);
  Setup setup{.camera = camera,
              .dolly = {shot.pose.position},
              .slope = shot.lens.HalfHeightAt(depth) / depth};
  if (picture->target_lost) return setup;
  FigureSet in_frame = 0;
  for (int i = 0; std::cmp_less(i, scene_.figures.size()); ++i) {
    const Figure& figure = scene_.figures[i];
    const Ball ball{figure.cells.front().feet};
    if (figure.cells.front().present && ShareFilled(shot, {&ball, 1}) < 1) in_frame |= Bit(i);
    if (picture->subject == 0 || figure.mark.id != picture->subject) continue;
    setup.shows = Bit(i);
    setup.subject = i;
    if (shot.anchor.position_weight == 0) continue;
    setup.rides_with = i;
    setup.dolly.from -= shot.anchor.position;
  }
  if (picture->subject == 0) setup.shows = in_frame;
  return setup;
}

void Planning::Advance(double share, const Obstacles& walls, const PlayArea& area,
                       const DirectorSettings& settings, std::mt19937& random) {
  const Judge judge(scene_, walls, settings);
  Scout scout(scene_, walls, area, settings, random);
  for (; done_ < pieces_ && static_cast<double>(done_) < share * static_cast<double>(pieces_);
       ++done_) {
    std::optional<Setup> setup = done_ < known_.size() ? known_[done_] : scout.Find(booked_);
    if (!setup) continue;
    setup->bonus = shares_.BonusFor(setup->camera, setup->ride, settings);
    coverages_.push_back(judge.Cover(*std::move(setup)));
  }
}

std::vector<PlannedShot> Planning::Finish(std::optional<OnAir> on_air, bool holds,
                                          const DirectorSettings& settings) const {
  if (coverages_.empty()) return {};
  if (std::ranges::none_of(coverages_,
                           [](const Coverage& coverage) { return coverage.setup.on_air; }))
    on_air.reset();
  std::vector<PlannedShot> shots;
  for (const Clip& clip : Edit(scene_, coverages_, on_air, holds, settings)) {
    shots.push_back(ShotOf(clip, scene_));
    if (!clip.cut) shots.back().start = Micros::min();
  }
  return shots;
}

}  // namespace camdirector
