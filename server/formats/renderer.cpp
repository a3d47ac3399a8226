#include "formats/renderer.h"

#include "session/config.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

constexpr SenderId kOperator = kStandIn - 1;

}  // namespace

Renderer::Renderer(const v1::SessionConfig& config, Options options, ShowTick show)
    : session_(config, 0, NoLimits(), {options.first_epoch}),
      options_(options),
      show_(std::move(show)) {
  session_.Apply(JoinEntry(kOperator, v1::ROLE_OPERATOR, AxesOf(config.axes())));
}

bool Renderer::IsReady(const Step& step) const {
  const Epoch& epoch = *session_.timeline().Find(step.epoch);
  return step.ready &&
         (epoch.closed || options_.slack == Micros(0) ||
          epoch.HorizonOf(step.time, *step.config) + options_.slack <= epoch.complete);
}

bool Renderer::ShowWhatIsReady() {
  for (auto step = session_.upcoming().step; wanted_ && step && IsReady(*step);
       step = session_.upcoming().step) {
    Steer(step->time);
    if (std::optional<TickOutput> tick = session_.Apply(TickEntry(step))) {
      KeepEventsInTheirEpoch(*tick);
      wanted_ = show_(*tick);
      session_.ForgetBefore(*tick);
    }
  }
  session_.TakeNotices();
  session_.TakeLevels();
  return wanted_;
}

/// Live, what happens after an epoch's last step airs with the next epoch, or with the end.
void Renderer::KeepEventsInTheirEpoch(TickOutput& tick) const {
  const auto carried = static_cast<std::ptrdiff_t>(std::exchange(tick.carried_events, 0));
  tick.events.erase(tick.events.begin(), tick.events.begin() + carried);
  tick.ended_game_data.reset();
  const Epoch& epoch = *session_.timeline().on_air();
  if (!epoch.closed) return;
  const std::optional<Step> next = session_.upcoming().step;
  if (next && next->epoch == tick.epoch) return;
  for (const GameEvent* event : epoch.EventsBefore(Micros::max())) tick.events.push_back(*event);
  if (epoch.game_data) tick.game_data.end = epoch.game_data->end();
}

bool Renderer::Finish() {
  if (!session_.ended()) {
    v1::ClientMessage end;
    end.mutable_end();
    session_.Apply(JoinEntry(kStandIn, v1::ROLE_PUBLISHER, Axes::kUnity));
    session_.Apply(MessageEntry(kStandIn, end));
  }
  return ShowWhatIsReady();
}

/// Rows never lapse, so each camera's newest is sent again on every tick.
void Renderer::Steer(Micros time) {
  std::span<const InputRow>& inputs = options_.inputs;
  for (; !inputs.empty() && inputs.front().time <= time; inputs = inputs.subspan(1)) {
    v1::LogEntry& entry = held_[inputs.front().steer.camera()];
    entry.set_sender(kOperator);
    *entry.mutable_message()->mutable_steer() = inputs.front().steer;
  }
  for (const auto& [camera, entry] : held_) session_.Apply(entry);
}

}  // namespace camdirector
