#include "cluster/tick_reader.h"

#include "session/config.h"
#include "session/decode.h"
#include "session/decode_frame.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

GameEvent EventOf(const v1::Event& message) {
  GameEvent event = DecodeEvent(message, Axes::kUnity, NoLimits());
  event.time = Micros(message.time_us());
  return event;
}

std::shared_ptr<const Plan> PlanOf(const v1::Plan& message) {
  Plan plan{.overruled = message.overruled()};
  for (const v1::PlannedShot& shot : message.shots()) {
    plan.shots.push_back({.start = Micros(shot.time_us()),
                          .camera = CameraHandle(shot.camera()),
                          .subject = shot.subject(),
                          .reason = shot.reason()});
  }
  for (const v1::Event& event : message.events()) plan.events.push_back(EventOf(event));
  return std::make_shared<const Plan>(std::move(plan));
}

}  // namespace

TickOutput TickReader::Read(const node::AiredTick& message, bool after_gap,
                            std::shared_ptr<const Level> level) {
  if (message.has_config()) ReadConfig(message.config());
  if (!config_ || !(message.speed() >= 0 && message.speed() < INFINITY))
    throw Refusal(v1::CODE_MALFORMED, "a tick has no config, or no speed");
  TickOutput tick{.tick = message.tick(),
                  .epoch = message.epoch(),
                  .time = DecodeTime(message.time_us()),
                  .state = message.state(),
                  .jumped = message.jumped() || after_gap,
                  .ended = message.ended(),
                  .speed = message.speed(),
                  .config = config_};
  if (message.has_desk() &&
      message.desk().SerializeAsString() != (desk_ ? desk_->SerializeAsString() : ""))
    desk_ = std::make_shared<const v1::SessionInfo>(message.desk());
  tick.desk = desk_;
  for (const v1::Event& event : message.events()) tick.events.push_back(EventOf(event));
  if (tick.ended || after_gap) plans_.clear();  // another session's ticks count from the start
  if (after_gap) game_data_ = {};
  if (!tick.ended) ReadFrames(message, tick);
  game_data_.Read(message, tick);
  if (tick.ended) return tick;
  if (!epoch_label_ || *epoch_label_ != message.epoch_label())
    epoch_label_ = std::make_shared<const std::string>(message.epoch_label());
  tick.epoch_label = epoch_label_;
  if (message.has_origin())
    tick.origin = {VectorOf(message.origin().offset()), Micros(message.origin().since_us())};
  ReadScenes(message, tick);
  ReadPlans(message, tick);
  NoteParts(message, level || !message.has_level());

  const PlacedLevel& placed = tick.world->LevelAt(tick.time);
  const Vec3 place = VectorOf(message.level().place());
  if (placed.level != level || placed.place != place)
    on_air_.world()->SetLevel(Micros::min(), {std::move(level), place});
  return tick;
}

/// Keeps the pointer if the config is unchanged, so that watchers are not sent it again.
void TickReader::ReadConfig(const v1::SessionConfig& config) {
  if (config_ && config_->SerializeAsString() == config.SerializeAsString()) return;
  config_ = std::make_shared<const v1::SessionConfig>(CompleteConfig(config, NoLimits()));
  feeds_ = std::make_shared<const Feeds>(FeedsOf(*config_));
}

void TickReader::ReadFrames(const node::AiredTick& message, TickOutput& tick) {
  tick.feeds = feeds_;
  tick.pictures.resize(feeds_->names.size());
  for (const v1::Frame& frame : message.frames()) {
    const std::optional<size_t> place = feeds_->Find(frame.feed());
    if (!place) throw Refusal(v1::CODE_MALFORMED, "a frame is of no feed");
    tick.pictures[*place] = DecodePicture(frame, *feeds_);
    if (frame.has_replay()) tick.replays.push_back({*place, DecodeReplay(frame.replay())});
  }
}

void TickReader::ReadScenes(const node::AiredTick& message, TickOutput& tick) {
  if (message.scenes().empty() && (!parts_ || parts_->entities)) on_air_ = {};
  if (tick.jumped) on_air_.Restart();
  for (const node::Scene& scene : message.scenes()) {
    const std::string& output = scene.entities().feed();
    RelayedWorld& relayed = output.empty() ? on_air_ : replays_[output];
    // Another replay may start at any time of the past.
    const Picture* picture = tick.Find(output);
    if (picture != nullptr && (picture->cut || tick.jumped)) relayed.Restart();
    relayed.Add(scene);
    for (ShownReplay& replay : tick.replays) {
      if (feeds_->names[replay.place] == output) replay.world = relayed.world();
    }
  }
  tick.world = on_air_.world();
  std::erase_if(replays_,
                [&](const auto& item) { return &tick.WorldOn(item.first) == tick.world.get(); });
}

void TickReader::ReadPlans(const node::AiredTick& message, TickOutput& tick) {
  for (const v1::Plan& plan : message.plans()) {
    DatedPlan& known = plans_[plan.feed()];
    if (!known.plan || known.since != plan.tick()) known = {PlanOf(plan), plan.tick()};
  }
  for (const std::string& output : message.planned())
    tick.plans.emplace_back(output, plans_[output].plan);
  std::erase_if(plans_, [&](const auto& item) { return !tick.PlanOf(item.first); });
}

/// Keeps the pointer if the parts are unchanged, so that watchers do not check them again.
void TickReader::NoteParts(const node::AiredTick& message, bool has_level) {
  TickParts parts;
  parts.Add({.entities = !message.scenes().empty(),
             .level = has_level,
             .game_data = message.with_game_data()});
  for (const v1::Frame& frame : message.frames()) parts.feeds.insert(frame.feed());
  if (!parts_ || *parts_ != parts) parts_ = std::make_shared<const TickParts>(std::move(parts));
}

}  // namespace camdirector
