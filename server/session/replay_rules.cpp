// The part of `Replays` that starts replays by the rules of a config.
#include "director/sight.h"
#include "session/config.h"
#include "session/replays.h"

namespace camdirector {
namespace {

// Replays of missed events.
constexpr Micros kLongestWait = std::chrono::seconds(30);
constexpr size_t kMostMissed = 8;
constexpr Micros kQuietBefore = std::chrono::milliseconds(1500);  // a key event's run-up is live
constexpr Micros kQuietAfter = std::chrono::seconds(1);

/// Whether no key event comes from a moment ago until so long from now, as far as foresight sees.
bool IsLull(Micros length, const std::deque<GameEvent>& aired, const Moment& moment,
            const Director* director) {
  const Micros now = moment.world.now();
  const auto disturbs = [&](const GameEvent& event) {
    const double importance =
        director != nullptr ? director->settings().ImportanceOf(event) : event.importance;
    return importance >= kKeyImportance && event.time > now - kQuietAfter &&
           event.time < now + length + kQuietBefore;
  };
  for (auto event = aired.rbegin(); event != aired.rend() && event->time > now - kQuietAfter;
       ++event) {
    if (disturbs(*event)) return false;
  }
  return std::ranges::none_of(moment.coming,
                              [&](const GameEvent* event) { return disturbs(*event); });
}

}  // namespace

ReplayOrder Replays::OrderFor(const v1::ReplayRule& rule, const GameEvent& event,
                              const TickOutput& tick) const {
  ReplayOrder order{.camera = rule.camera(),
                    .clock = {.from = event.time - ToMicros(Seconds(rule.before())),
                              .to = event.time + ToMicros(Seconds(rule.after())),
                              .speed = rule.speed()},
                    .names_camera = !rule.camera().empty(),
                    .event = event};
  if (rule.camera().empty() && (tick.pictures.back().camera == kNoCamera || rule.missed()))
    order.camera =
        CameraBank{*tick.feeds, cameras_.handles(), tick.pictures}.Filming(event.subject).name();
  const v1::CameraConfig* camera = FindCamera(*tick.config, rule.camera());
  if (rule.follow_subject() || (camera != nullptr && camera->has_slots())) {
    order.subjects = {event.subject, event.object};
    std::erase(order.subjects, 0U);
  }
  return order;
}

/// Notes the replays that the rules ask for on this tick.
void Replays::TakeOrders(const v1::OutputConfig& output, const Switcher& switcher,
                         const Moment& moment, const TickOutput& tick) {
  OutputReplay& state = outputs_[output.name()];
  if (!state.replay) state.witness.Add(tick.time, tick.pictures.back().shot);
  const double height =
      switcher.has_director() ? switcher.director()->settings().height : kPersonHeight;
  for (const GameEvent& event : std::span(tick.events).subspan(tick.carried_events)) {
    if (event.hearsay && tick.config->peers().events() != v1::PEER_EVENTS_ANY) continue;
    const auto rule = std::ranges::find_if(output.replays(), [&](const v1::ReplayRule& candidate) {
      return candidate.kind() == event.kind && event.importance >= candidate.min_importance() &&
             (!candidate.missed() ||
              state.witness.Judge(event, moment.world, height) == Witness::Saw::kNobody);
    });
    if (rule == output.replays().end()) continue;
    if (rule->missed()) {
      state.missed.push_back(OrderFor(*rule, event, tick));
    } else if (!state.waiting && !state.replay) {
      state.waiting = OrderFor(*rule, event, tick);
    }
  }
  while (!state.missed.empty() &&
         (state.missed.size() > kMostMissed ||
          state.missed.front().event->time <
              std::max(on_air_ - kLongestWait, earliest_ + kRunUp.front())))
    state.missed.pop_front();
}

void Replays::FollowRules(const v1::OutputConfig& output, const Switcher& switcher,
                          const Moment& moment, const TickOutput& tick) {
  TakeOrders(output, switcher, moment, tick);
  OutputReplay& state = outputs_[output.name()];
  // A replay may be longer than foresight reaches, and gives way to an event that it had not seen.
  if (state.replay && state.fills_lull && !IsLull(Micros(0), {}, moment, switcher.director()))
    End(state);

  const Control control = switcher.control();
  const bool is_free = !state.replay && control != Control::kTaken && control != Control::kHeld;
  const auto start = [&](ReplayOrder order) {
    order.clock.to = std::min(order.clock.to, on_air_);
    if (order.camera.empty()) order.camera = switcher.camera().name();
    if (switcher.follows_plan()) order.director = switcher.director();
    return FindCamera(*tick.config, tick.feeds->FamilyOf(order.camera)) != nullptr &&
           Load(output.name(), order, SourcesIn(tick.world.get(), earliest_));
  };
  // A game that pauses on the event, as at a round's end, would never air the rest of the range.
  const bool paused = tick.state == v1::FRAME_STATE_PAUSED;
  const auto has_aired = [&](const ReplayOrder& order) {
    return order.clock.to <= on_air_ || paused;
  };
  if (state.waiting && has_aired(*state.waiting)) {
    const ReplayOrder order = *std::exchange(state.waiting, std::nullopt);
    if (is_free) start(order);
  } else if (is_free && !state.waiting && !state.missed.empty()) {
    const auto best = std::ranges::max_element(
        state.missed, {}, [](const ReplayOrder& order) { return order.event->importance; });
    const Micros length = ToMicros((best->clock.to - best->clock.from) / best->clock.speed);
    if (!has_aired(*best) || !(paused || IsLull(length, aired_, moment, switcher.director())))
      return;
    state.fills_lull = start(*best) && !paused;
    state.missed.erase(best);
  }
}

}  // namespace camdirector
