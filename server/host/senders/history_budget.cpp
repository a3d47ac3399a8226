#include "host/senders/history_budget.h"

#include "session/config.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

/// Each epoch that waits to air holds a copy of the entities, so a full session opens no more.
constexpr size_t kMostEpochsWhenFull = 16;

size_t LevelBytesIn(const v1::SetLevel& part) {
  return LevelMesh::BytesOf(part.vertices_size() / 3, part.triangles_size() / 3);
}

}  // namespace

void HistoryBudget::Admit(const v1::ClientMessage& message, v1::Role role) {
  if (message.has_set_config()) AdmitConfig(message.set_config().config());
  if (message.has_put_camera()) {
    const v1::CameraConfig& camera = message.put_camera().camera();
    const v1::CameraConfig* replaced = FindCamera(*session_.config(), camera.name());
    const size_t slots = std::clamp<size_t>(camera.slots(), 1, limits_.cameras);
    const size_t before = replaced != nullptr ? std::max(replaced->slots(), 1U) : 0;
    if (slots > before) AdmitConfig(*session_.config(), slots - before);
  }
  const size_t level_bytes = LevelBytesIn(message.set_level());
  if (level_bytes > 0) share_.CheckHistory(level_bytes, role);
  // A new entity takes no space before its first pose, and every snapshot with it needs its spawn.
  // An empty level frees space.
  const bool exempt =
      (message.has_spawn() && !session_.intake().entities().OwnerOf(message.spawn().id())) ||
      (message.has_set_level() && level_bytes == 0);
  const v1::HistoryUse use = KindOf(message).history();
  if (use == v1::HISTORY_USE_BULK && !exempt) {
    Require(level_bytes, role);
  } else if (use == v1::HISTORY_USE_SMALL || message.has_at_time_us()) {
    // These messages are small, and all that follows would be wrong without them, so they are
    // refused only once the history is twice its limit.
    const size_t most_mb = std::min(limits_.session_history_mb, limits_.history_mb);
    if (bytes() / 2'000'000 >= most_mb) Require(0, role);
  }
}

void HistoryBudget::AdmitConfig(const v1::SessionConfig& config, size_t more_cameras) {
  const size_t before = PublicDelayBytes(*session_.config());
  const size_t after = PublicDelayBytes(config, more_cameras);
  if (after <= before) return;
  share_.CheckHistory(after, v1::ROLE_PUBLISHER);  // so that the window is not given up in vain
  Require(after - before, v1::ROLE_PUBLISHER);
}

bool HistoryBudget::MayTakeTime() const {
  return session_.timeline().epochs().size() <= kMostEpochsWhenFull;
}

void HistoryBudget::Require(size_t more_bytes, v1::Role asker) {
  MakeSpace(more_bytes, asker);
  share_.CheckHistory(bytes() + more_bytes, asker);
}

void HistoryBudget::MakeSpace(size_t more_bytes, v1::Role asker) {
  const auto limit = share_.LimitPassed(bytes() + more_bytes, asker);
  if (limit == nullptr) return;
  bool shortened = false;
  for (session_.Forget(); !share_.MayHold(bytes() + more_bytes, asker); session_.Forget()) {
    const std::optional<v1::LogEntry> shorter = session_.ShorterReplayWindow();
    if (!shorter) break;
    log_(*shorter);
    shortened = true;
  }
  Count();
  if (shortened) WarnOfShorterWindow(limit);
}

/// Warns once for each value of `replay_window`, and again whenever the part kept has halved.
void HistoryBudget::WarnOfShorterWindow(size_t Limits::* limit) {
  const double wanted = session_.config()->replay_window();
  const Micros kept = session_.replay_window_kept();
  if (warned_ && warned_->first == wanted &&
      (kept > warned_->second / 2 || warned_->second < std::chrono::seconds(1)))
    return;
  warned_ = {wanted, kept};
  warn_(
      fmt::format("the history is full, so replays reach back only {:.1f} s of the {} s of "
                  "replay_window; lower that or the delays, or raise {}",
                  InSeconds(kept), wanted, FlagOf(limit)));
}

}  // namespace camdirector
