#include "session/replay_order.h"

#include "director/sight.h"
#include "session/camera_spec.h"
#include "session/config.h"
#include "session/decode.h"

namespace camdirector {
namespace {

constexpr double kForesight = 3;   // s, for a camera that has less
constexpr double kSafeArea = 0.6;  // a pan with foresight uses all of it
constexpr int kReplayScouts = 30;  // they are all tried on one tick
constexpr int kSearchSteps = 100;

/// Gives foresight to a replay's camera if it pans or frames a group. With foresight, a camera that
/// rides with its subject would let it drift about the frame, so that keeps its own config.
void AddForesight(v1::CameraConfig& camera) {
  const std::unique_ptr<Rig> rig = RigOf(camera);
  const bool pans = rig->mount() == Rig::Mount::kHead;
  if (!pans && rig->films() != Rig::Films::kAll) return;
  v1::Framing& framing = *camera.mutable_framing();
  if (pans && framing.foresight() == 0)
    framing.set_safe_area(framing.has_safe_area() ? std::min(framing.safe_area(), kSafeArea)
                                                  : kSafeArea);
  framing.set_foresight(std::max(framing.foresight(), kForesight));
}

double SpeedOf(const v1::Replay& command) {
  const double speed = command.has_speed() ? command.speed() : 1;
  if (speed == 0 || (speed >= 0.1 && speed <= 2)) return speed;
  throw Invalid("replay.speed", "{} is out of range; use 0.1 to 2, or 0 for a still", speed);
}

Micros StartOf(const v1::Replay& command, Micros on_air) {
  if (command.has_from_us()) return DecodeTime(command.from_us());
  if (!command.has_back()) throw Refusal(v1::CODE_INVALID, "a replay needs from_us or back");
  if (command.back() >= 0 && command.back() <= 1e6)
    return on_air - ToMicros(Seconds(command.back()));
  throw Invalid("replay.back", "{} is not a count of seconds into the past", command.back());
}

/// The first entity in the range that has the name.
EntityId EntityNamed(const std::string& name, Micros from, Micros to, const World& world) {
  for (int step = 0; step <= kSearchSteps; ++step) {
    const Micros time = from + (to - from) * step / kSearchSteps;
    const WorldView view(world, time, time);
    std::vector<EntityId> ids;
    for (const Actor& actor : view.actors()) {
      if (actor.info().name == name) ids.push_back(actor.id());
    }
    if (ids.size() == 1) return ids.front();
    if (ids.empty()) continue;
    throw Invalid("replay.subject_name", "{} entities are named {}; give subject as an id",
                  ids.size(), Quoted(name));
  }
  throw Refusal(v1::CODE_NOT_FOUND, "nobody named {} is present in that range", Quoted(name));
}

/// When an entity is first present in a range, or the range's start if it never is.
Micros ArrivalOf(EntityId id, const ReplayClock& clock, const World& world) {
  for (int step = 0; step < kSearchSteps; ++step) {
    const Micros time = clock.from + (clock.to - clock.from) * step / kSearchSteps;
    if (WorldView(world, time, time).Find(id) != nullptr) return time;
  }
  return clock.from;
}

std::optional<Replay> PrepareDirector(const ReplayOrder& order, ReplayClock clock,
                                      const ReplaySources& sources) {
  DirectorSettings settings = order.director->settings();
  settings.first_scouts = kReplayScouts;
  if (!order.subjects.empty() && (clock.speed > 0 || order.has_end))
    clock.from = ArrivalOf(order.subjects.front(), clock, sources.world);
  ClipOrder clip{clock.from, clock.to};
  const auto is_subject = [&](EntityId id) { return std::ranges::count(order.subjects, id) > 0; };
  if (order.event) {
    clip.events = {*order.event};
    clip.one_shot = clip.to - clip.from < 3 * settings.min_shot;
  } else {
    std::ranges::copy_if(
        sources.aired, std::back_inserter(clip.events), [&](const GameEvent& event) {
          return event.time >= clip.from && event.time <= clip.to &&
                 (order.subjects.empty() || is_subject(event.subject) || is_subject(event.object));
        });
    std::ranges::stable_sort(clip.events, {}, &GameEvent::time);
  }
  std::vector<GameEvent> about;
  std::ranges::copy_if(clip.events, std::back_inserter(about), [&](const GameEvent& event) {
    return order.event ||
           (!order.subjects.empty() && settings.ImportanceOf(event) >= kKeyImportance);
  });
  ConcentrateOn(order.subjects, about, settings);
  return Replay::Cue(
      ClipDirector(std::move(settings), order.director->restriction(), std::move(clip)), clock,
      sources.world, sources.on_air, Seconds(1.0 / sources.cameras.config()->tick_rate()));
}

ReplayCamera CopyFor(const ReplayOrder& order, const CameraTable& cameras) {
  ReplayCamera copy{cameras.ConfigOf(order.camera), AxesOf(cameras.config()->axes()),
                    cameras.PoseOf(order.camera)};
  AddForesight(copy.config);
  if (!order.subjects.empty()) {
    copy.config.clear_targets();
    copy.config.mutable_targets()->mutable_ids()->Assign(order.subjects.begin(),
                                                         order.subjects.end());
  }
  return copy;
}

}  // namespace

CameraSpec ReplayCamera::Spec() const {
  CameraSpec spec = SpecOf(config, axes);
  if (!start) return spec;
  spec.make_rig = [make = spec.make_rig, pose = *start] {
    std::unique_ptr<Rig> rig = make();
    rig->StartAt(pose);
    return rig;
  };
  return spec;
}

ReplayOrder OrderOf(const v1::Replay& command, const std::string& usual_camera,
                    const ReplaySources& sources) {
  const Micros on_air = sources.on_air;
  ReplayOrder order{
      .camera = command.camera().empty() ? usual_camera : command.camera(),
      .clock = {.from = StartOf(command, on_air), .to = on_air, .speed = SpeedOf(command)},
      .names_camera = !command.camera().empty(),
      .has_end = command.has_to_us()};
  ReplayClock& clock = order.clock;
  if (command.has_to_us()) clock.to = std::min(DecodeTime(command.to_us()), on_air);
  if (clock.from > clock.to) {
    throw Refusal(v1::CODE_INVALID, "a replay cannot start at {} s, after {} at {} s",
                  InSeconds(clock.from), clock.to == on_air ? "the time on air" : "its end",
                  InSeconds(clock.to));
  }
  if (clock.to < sources.earliest) {
    throw Refusal(v1::CODE_INVALID,
                  "nothing before {} s is kept, in this epoch and with a replay_window of {} s",
                  InSeconds(sources.earliest), sources.cameras.config()->replay_window());
  }
  if (command.subject() != 0) order.subjects = {command.subject()};
  if (command.subject_name().empty()) return order;
  if (command.subject() != 0) throw Invalid("replay.subject_name", "cannot go with subject");
  order.subjects = {EntityNamed(command.subject_name(), std::max(clock.from, sources.earliest),
                                clock.to, sources.world)};
  return order;
}

std::optional<FilmedReplay> Prepare(const ReplayOrder& order, const ReplaySources& sources) {
  ReplayClock clock = order.clock;
  clock.from = std::max(clock.from, sources.earliest);
  if (!order.names_camera && order.director != nullptr && order.director->settings().free_places) {
    if (auto replay = PrepareDirector(order, clock, sources))
      return FilmedReplay{*std::move(replay)};
  }
  ReplayCamera copy = CopyFor(order, sources.cameras);
  const Micros latest = clock.speed > 0 || order.has_end ? clock.to : clock.from;
  if (auto replay = Replay::Cue(copy.Spec(), clock, latest, sources.world))
    return FilmedReplay{*std::move(replay), order.camera, std::move(copy)};
  return std::nullopt;
}

Refusal NothingToFilm(const ReplayOrder& order, Micros on_air) {
  const ReplayClock& clock = order.clock;
  const double until =
      InSeconds(on_air - (clock.speed > 0 || order.has_end ? clock.to : clock.from));
  return {v1::CODE_NOT_FOUND,
          "that camera has no target from {:.1f} to {:.1f} s ago; choose another",
          InSeconds(on_air - clock.from), until};
}

}  // namespace camdirector
