#include "host/ticks/live_session.h"

#include "host/recording/recorder.h"
#include "session/encode.h"
#include "session/keyframe.h"
#include "session/message_kinds.h"

namespace camdirector {

LiveSession::LiveSession(const std::string& name, const v1::SessionConfig& config, double speed,
                         const Numbering& numbering, const HostOptions& options, Usage& usage,
                         Records records)
    : options_(options),
      metrics_(usage.metrics),
      share_(usage, options.limits),
      session_(config, speed, options.limits, numbering),
      pacer_(usage.turns++),
      admission_(
          session_, share_, clock_, options.limits,
          [this](const v1::LogEntry& entry) { Log(entry); },
          [this](const std::string& text) { Warn(text); }) {
  share_.CheckHistory(PublicDelayBytes(*session_.config()), v1::ROLE_PUBLISHER);
  if (options.recording_thread != nullptr && records == Records::kNewFile)
    RecordWith(std::make_unique<Recorder>(*options.recording_thread, name, *this, options.limits));
}

LiveSession::~LiveSession() = default;

void LiveSession::RecordWith(std::unique_ptr<Recorder> recorder) {
  recorder_ = std::move(recorder);
  listeners_.push_back(recorder_.get());
}

std::optional<v1::SavedShow> LiveSession::SaveShow() const {
  std::optional<v1::SavedShow> show = session_.SaveShow();
  if (show) show->set_past(past_.Save());
  return show;
}

void LiveSession::Connect(std::function<void(const Notice&)> tell, LogListener* listener) {
  tell_ = std::move(tell);
  if (listener != nullptr) listeners_.push_back(listener);
}

void LiveSession::Receive(SenderId id, v1::ClientMessage message, bool own_clock, WallTime now) {
  admission_.Admit(id, std::move(message), now, [&](v1::ClientMessage admitted) {
    v1::LogEntry entry = MessageEntry(id, std::move(admitted));
    entry.set_for_newest_epoch(session_.IsForNewestEpoch(id, entry.message()));
    Log(entry, now, own_clock);
  });
}

std::optional<TickOutput> LiveSession::Log(const v1::LogEntry& entry, WallTime arrived,
                                           bool own_clock) {
  std::optional<TickOutput> tick = session_.ApplyPermitted(entry);
  if (tick) past_.Add(*tick);
  if (entry.has_saved_show()) past_.Restore(entry.saved_show().past());
  if (arrived != WallTime()) last_arrival_ = arrived;
  const SenderId id = entry.sender();
  if (id != kStandIn) last_sender_ = std::max(last_sender_, id);
  played_out_ = tick ? tick->ended : played_out_ && session_.ended();
  if (KindOf(entry.message()).moves_clock()) clock_.Observe(session_, id, own_clock, arrived);
  if (entry.has_leave() && !entry.leave().may_return()) Forget(id);
  for (LogListener* listener : listeners_) listener->Logged(entry, tick, last_arrival_);
  for (const std::weak_ptr<const Level> arrival : session_.TakeLevels()) {
    options_.in_background([arrival] {
      if (const auto level = arrival.lock()) level->Prepare();
    });
  }
  admission_.history().Count();
  for (const Notice& notice : session_.TakeNotices()) tell_(notice);
  return tick;
}

std::optional<TickOutput> LiveSession::Tick(WallTime now, WallTime& wake) {
  if (played_out_) return std::nullopt;
  for (LogListener* listener : listeners_) listener->Idle(now);
  const Pacer::Decision decision = pacer_.Next(session_, clock_, now);
  wake = std::min(wake, decision.wake);
  if (!decision.tick) return std::nullopt;
  admission_.history().GiveWay();
  const std::optional<Step>& step = decision.step;
  behind_ = decision.catching_up ? decision.lateness : Seconds(0);
  tick_entry_.mutable_tick()->set_epoch(step ? step->epoch : 0);
  tick_entry_.mutable_tick()->set_step(step ? step->number : 0);
  std::optional<TickOutput> tick = Log(tick_entry_, After(now, -behind_));
  if (step && step->speed > 0)
    metrics_.StepReleased(decision.lateness, session_.timeline().on_air()->complete - step->time);
  return tick;
}

void LiveSession::Forget(SenderId id) {
  clock_.Forget(id);
  admission_.Forget(id);
}

void LiveSession::Warn(const std::string& text) { tell_({0, WarningMessage(text)}); }

void LiveSession::BreakGameData(SenderId id) {
  const GameDataIntake::Stream& stream = session_.intake().game_data();
  if (stream.sender == id && !stream.wants_key) Log(BreakGameDataEntry(id));
}

bool LiveSession::unpaced() const {
  const Epoch* on_air = session_.timeline().on_air();
  return on_air != nullptr && on_air->speed == 0;
}

}  // namespace camdirector
