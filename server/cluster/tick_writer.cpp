#include "cluster/tick_writer.h"

#include "session/encode.h"

namespace camdirector {

void TickWriter::Write(const TickOutput& tick, const TickParts& parts, node::AiredTick& message) {
  if (whole_ || tick.ended) {
    message.set_whole(true);
    config_.reset();
    known_.clear();
  }
  whole_ = tick.ended;
  message.set_serial(++serial_);
  message.set_tick(tick.tick);
  message.set_epoch(tick.epoch);
  message.set_time_us(tick.time.count());
  message.set_state(tick.state);
  message.set_jumped(tick.jumped);
  message.set_ended(tick.ended);
  message.set_speed(tick.speed);
  if (std::pair(std::exchange(config_, tick.config), std::exchange(overrides_, tick.overrides)) !=
      std::pair(tick.config, tick.overrides))
    *message.mutable_config() = tick.ConfigInForce();
  if (std::exchange(desk_, tick.desk) != tick.desk || message.whole())
    *message.mutable_desk() = desk_ ? *desk_ : v1::SessionInfo();
  for (const GameEvent& event : tick.events)
    EncodeEvent(event, Axes::kUnity, *message.add_events());
  game_data_.Write(tick, parts, message);
  if (tick.ended) return;
  if (tick.epoch_label) message.set_epoch_label(*tick.epoch_label);
  if (tick.origin.since != Micros::min())
    EncodeOrigin(tick.origin, Axes::kUnity, *message.mutable_origin());

  // The origin is added once, at the far end, so that a pose has the same bits on every node.
  const TickOutput unshifted{.feeds = tick.feeds, .replays = tick.replays};
  if (parts.entities)
    WriteScene("", WorldView(*tick.world, tick.time, tick.time), *message.add_scenes());
  for (size_t place = 0; place < tick.pictures.size(); ++place) {
    const std::string& feed = tick.feeds->names[place];
    if (!parts.HasFeed(feed)) continue;
    EncodeFrame(unshifted, feed, tick.pictures[place], Axes::kUnity, *message.add_frames());
    if (const ReplayClock* replay = parts.entities ? tick.ReplayOn(feed) : nullptr)
      WriteScene(feed, WorldView(*tick.world, replay->time, replay->time), *message.add_scenes());
  }
  std::erase_if(known_, [&](const auto& item) {
    return std::ranges::none_of(message.scenes(), [&](const node::Scene& scene) {
      return scene.entities().feed() == item.first;
    });
  });
  WritePlans(tick, message);
}

void TickWriter::WriteScene(const std::string& output, const WorldView& view, node::Scene& scene) {
  EncodeEntities({.time = view.now()}, output, view, Axes::kUnity, *scene.mutable_entities());
  for (const Actor& actor : view.actors()) scene.add_lives(actor.life());
  KnownEntities& known = known_[output];
  known.Update(view);
  for (const EntityId id : known.described())
    EncodeInfo(id, *known.infos().at(id), Axes::kUnity, *scene.add_described());
}

void TickWriter::WritePlans(const TickOutput& tick, node::AiredTick& message) {
  std::erase_if(plans_, [&](const auto& item) { return !tick.PlanOf(item.first); });
  for (const auto& [output, plan] : tick.plans) {
    message.add_planned(output);
    DatedPlan& known = plans_[output];
    if (known.plan == plan && !message.whole()) continue;
    if (known.plan != plan) known = {plan, tick.tick};
    *message.add_plans() = PlanMessage(*plan, output, known.since, Axes::kUnity).plan();
  }
}

}  // namespace camdirector
