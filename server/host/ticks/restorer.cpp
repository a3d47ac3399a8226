#include "host/ticks/restorer.h"

#include <spdlog/spdlog.h>

#include "session/saved_state.h"

namespace camdirector {

void Restorer::Start(const v1::Keyframe& keyframe, std::vector<v1::LogEntry> entries, bool has_show,
                     WallTime written) {
  restored_.exact = has_show || entries.empty();
  if (!restored_.exact)
    spdlog::warn(
        "session {}: its cameras start anew, since it has no saved state that this version can use",
        name_);
  if (!has_show) std::erase_if(entries, [](const auto& entry) { return entry.has_saved_game(); });
  // Ticks must rise, and cameras that start anew must cut, whatever the last server went on to air.
  const Numbering numbering{keyframe.epoch(), generation_ * kTicksOfAnOwner,
                            restored_.exact ? 0 : generation_ << 20U};
  restored_.live = std::make_unique<LiveSession>(name_, keyframe.config(), keyframe.speed(),
                                                 numbering, options_, usage_, records_);
  arrived_ = written;
  rebuild_.emplace(
      keyframe, entries,
      [this](const v1::LogEntry& entry) { return restored_.live->Log(entry, arrived_); },
      [this](const Refusal& refusal) {
        spdlog::debug("session {}: an entry is left out: {}", name_, refusal.what());
      });
  rebuild_->AwaitShow(has_show);
}

void Restorer::Restore(v1::SavedShow show) {
  const uint32_t epoch = show.epoch();
  rebuild_->Restore(std::move(show));
  const Session& session = restored_.live->session();
  restored_.last_shown = {
      .epoch = epoch, .speed = session.timeline().on_air()->speed, .config = session.config()};
  restored_.spectators_past = restored_.live->past();
}

void Restorer::Take(const v1::LogEntry& entry, Instant shown, WallTime arrived) {
  arrived_ = arrived;
  const auto sender = std::ranges::find(restored_.away, entry.sender(), &Participant::id);
  if (sender != restored_.away.end()) sender->IsNew(entry.message().sequence());
  std::optional<TickOutput> tick = rebuild_->Take(entry, shown);
  if (!tick) return;
  if (!tick->ended)
    restored_.last_shown = {.epoch = tick->epoch, .speed = tick->speed, .config = tick->config};
  Doubt(Tier::kCrew, *tick);
  unaired_.emplace_back(*std::move(tick), arrived);
}

void Restorer::Settle() {
  for (const Tier tier : kTiers) {
    std::vector<TickOutput>& doubtful = restored_.doubtful[tier];
    if (!doubtful.empty()) doubtful.erase(doubtful.begin(), doubtful.end() - 1);
    settled_[tier] = true;
  }
  if (forgettable_)
    restored_.live->session().ForgetBefore(*std::exchange(forgettable_, std::nullopt));
}

/// Notes a tick to air again. Only live steps qualify: a node can tell that it has had one of
/// those, but not a tick that stands still, or one from before an end.
void Restorer::Doubt(Tier tier, const TickOutput& tick) {
  std::vector<TickOutput>& doubtful = restored_.doubtful[tier];
  if (std::exchange(settled_[tier], false) || tick.ended) doubtful.clear();
  if (tick.ended || tick.state != v1::FRAME_STATE_LIVE) return;
  doubtful.push_back(tick);
  if (tier == Tier::kCrew) return;
  doubtful.back().plans = {};
  for (Picture& picture : doubtful.back().pictures)
    picture.shot_number += restored_.spectators.skips();
}

/// The ticks of a pause all show one instant, so their times tell them apart.
void Restorer::DropAired(WallTime written) {
  const Instant shown = InstantOf(restored_.spectators);
  while (!unaired_.empty()) {
    const auto& [tick, then] = unaired_.front();
    const Instant instant{tick.epoch, tick.time};
    const bool waiting = tick.state != v1::FRAME_STATE_LIVE &&
                         After(then, Seconds(tick.config->public_delay())) > written;
    const bool over = tick.ended && shown.epoch <= tick.epoch;  // and not reopened
    if (over || instant > shown || (instant == shown && waiting)) break;
    Doubt(Tier::kPublic, tick);
    restored_.spectators_past.Add(tick);
    if (!tick.ended && tick.tick % kTicksBetweenForgetting == 0) forgettable_ = tick;
    unaired_.pop_front();
  }
}

RestoredSession Restorer::Finish(WallTime now) {
  PublicDelay& held = restored_.held;
  held.set_skips(restored_.spectators.skips());
  for (auto& [tick, then] : unaired_) {
    held.CancelEnd();  // the session was reopened
    held.Push(std::move(tick), now, std::max<Seconds>(now - then, Micros(1)));
  }
  if (restored_.live && !restored_.live->played_out()) held.CancelEnd();
  return std::move(restored_);
}

}  // namespace camdirector
