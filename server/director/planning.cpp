#include "director/planning.h"

#include <algorithm>

#include "director/shot_list.h"
#include "rigs/screen.h"

namespace camdirector {

Planning::Planning(Scene scene, std::span<const PlannedShot> earlier, const CameraBank& bank,
                   const DirectorSettings& settings, int scouts)
    : scene_(std::move(scene)) {
  for (const PlannedShot& shot : earlier) {
    if (!shot.camera.empty()) continue;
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
  pieces_ = known_.size() + (settings.free_places ? scouts : 0);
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

void Planning::Advance(double share, const Obstacles& walls, const DirectorSettings& settings,
                       std::mt19937& random) {
  const Judge judge(scene_, walls, settings);
  Scout scout(scene_, walls, settings, random);
  for (; done_ < pieces_ && static_cast<double>(done_) < share * static_cast<double>(pieces_);
       ++done_) {
    std::optional<Setup> setup = done_ < known_.size() ? known_[done_] : scout.Find(booked_);
    if (setup) coverages_.push_back(judge.Cover(*std::move(setup)));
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
