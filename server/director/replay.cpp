#include "director/replay.h"

namespace camdirector {
namespace {

constexpr Micros kLeastSearchStep = std::chrono::milliseconds(50);
constexpr int kMostSearchSteps = 200;

}  // namespace

std::optional<Replay> Replay::Cue(CameraSpec spec, ReplayClock clock, Micros latest,
                                  const World& world) {
  const Rig::Films films = spec.make_rig()->films();
  const Micros step = std::max(kLeastSearchStep, (latest - clock.from) / kMostSearchSteps);
  for (; clock.from <= latest; clock.from += step) {
    const WorldView view(world, clock.from, clock.from);
    TargetPicker picker;
    if (films != Rig::Films::kNobody && picker.Pick(view, spec.targets, films, false).empty())
      continue;
    clock.time = clock.from;
    Replay replay(clock);
    replay.camera_.emplace(std::move(spec));
    return replay;
  }
  return std::nullopt;
}

std::optional<Replay> Replay::Cue(ClipDirector director, ReplayClock clock, const World& world,
                                  Micros on_air, Seconds tick_length) {
  clock.time = clock.from;
  Replay replay(clock);
  replay.director_ = std::make_unique<ClipDirector>(std::move(director));
  const Seconds step = tick_length * (clock.speed > 0 ? clock.speed : 1);
  const Picture* first = replay.director_->Film(world, clock.from, on_air, step);
  if (first == nullptr) return std::nullopt;
  replay.directed_ = *first;
  return replay;
}

const Picture* Replay::Update(const World& world, Micros on_air, Seconds tick_length) {
  const bool moves = clock_.speed > 0;
  const Seconds step = tick_length * clock_.speed;
  const Micros time = clock_.from + ToMicros(step * static_cast<double>(ticks_++));
  // Times are rounded, so the last step may fall just past the end.
  if (time > clock_.to + Micros(1)) return nullptr;
  clock_.time = std::min(time, clock_.to);
  if (director_) {
    if (starting()) return &directed_;
    directed_.cut = false;
    const Picture* picture = moves ? director_->Film(world, clock_.time, on_air, step) : nullptr;
    if (picture != nullptr) directed_ = *picture;
    return &directed_;
  }
  const WorldView ahead(world, clock_.time, on_air);
  return &camera_->Update({.world = ahead.Limited(Micros(0)),
                           .length = moves ? step : tick_length,
                           .stepped = moves,
                           .ahead = &ahead});
}

}  // namespace camdirector
