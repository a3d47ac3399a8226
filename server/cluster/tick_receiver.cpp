#include "cluster/tick_receiver.h"

#include <spdlog/spdlog.h>

#include "cluster/nats_connection.h"
#include "cluster/stored_level.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr size_t kMostUnshownBytes = 256 << 20;
constexpr std::chrono::milliseconds kFetchInterval{100};
constexpr std::chrono::milliseconds kRefusedFetchInterval{5000};

/// Returns the same level, whose memory counts as this node's history for as long as it is held.
/// Throws `Refusal` if it does not fit the node's limits.
std::shared_ptr<const Level> CountAgainstLimits(const std::shared_ptr<const Level>& level,
                                                const Node& node) {
  if (!level) return nullptr;
  const Limits& limits = node.options.limits;
  CheckLimit(limits, &Limits::level_triangles, level->mesh().triangles.size(),
             "triangles in a level");
  const size_t bytes = level->bytes();
  const size_t total = node.usage.history_bytes += bytes;
  std::shared_ptr<const Level> counted(
      level.get(),
      [level, bytes, &usage = node.usage](const Level* /*same*/) { usage.history_bytes -= bytes; });
  CheckLimit(limits, &Limits::history_mb, (total + 999'999) / 1'000'000,
             "MB of history and relayed levels");
  return counted;
}

}  // namespace

void TickReceiver::Add(node::AiredTick message, WallTime now) {
  if (message.term() != term_ || message.identity() != identity_) {
    follows_ = follows_ && message.identity() == identity_;
    term_ = message.term();
    identity_ = message.identity();
    serial_ = shown_ = reported_ = 0;
    missing_since_ = kNever;
  }
  if (message.serial() <= serial_) return;  // another node has asked for it again
  if (waiting_bytes_ > kMostUnshownBytes) return SkipAhead();
  if (follows_ && message.serial() != serial_ + 1) {
    lost_track_ = lost_track_ || missing_since_ == kNever;
    missing_since_ = std::min(missing_since_, now);
    if (now - missing_since_ < kLongestResendWait) return;
    SkipAhead();
  }
  if (!follows_ && !message.whole()) return;
  if (!follows_) shown_ = reported_ = message.serial() - 1;
  const bool after_gap =
      std::exchange(has_added_, true) && (!follows_ || (message.serial() == 1 && !message.exact()));
  follows_ = true;
  missing_since_ = kNever;
  serial_ = message.serial();
  const size_t bytes = message.ByteSizeLong();
  waiting_bytes_ += bytes;
  waiting_.push_back({std::move(message), after_gap, bytes});
}

void TickReceiver::SkipAhead() {
  lost_track_ = lost_track_ || follows_;
  follows_ = false;
  missing_since_ = kNever;
}

std::optional<TickReceiver::Received> TickReceiver::Next(bool wants_level,
                                                         const std::function<bool()>& backed_up) {
  if (waiting_.empty()) return std::nullopt;
  const std::string id = waiting_.front().message.level().id();
  if (id != level_id_ || !wants_level) level_.reset();
  level_id_ = id;
  const bool lacks_level = wants_level && !id.empty() && !level_;
  if (lacks_level && WallClock::now() >= next_fetch_) Fetch(id);
  unpaced_ = waiting_.front().message.speed() == 0;
  if (unpaced_ && ((lacks_level && !level_refused_) || backed_up())) return std::nullopt;

  const Waiting next = std::move(waiting_.front());
  waiting_.pop_front();
  waiting_bytes_ -= next.bytes;
  if (next.message.term() == term_) shown_ = next.message.serial();
  try {
    return Received{{next.message.identity(), next.message.term(), next.message.exact()},
                    reader_.Read(next.message, next.after_gap, level_),
                    reader_.parts()};
  } catch (const Refusal& refusal) {
    spdlog::error("session {}: a relayed tick cannot be used: {}", session_, refusal.what());
    reader_ = {};
    waiting_.clear();
    waiting_bytes_ = 0;
    SkipAhead();
    return std::nullopt;
  }
}

void TickReceiver::Fetch(const std::string& id) {
  next_fetch_ = kNever;
  node_.build_level([this, &node = node_, session = session_, id, post = mailbox_.address(),
                     life = mailbox_.life()] {
    if (life.expired()) return;
    std::shared_ptr<const Level> level;
    std::optional<Refusal> refusal;
    try {
      level = CountAgainstLimits(FetchLevel(node.store, session, id), node);
    } catch (const NatsError& error) {
      spdlog::debug("session {}: {}", session, error.what());
    } catch (const Refusal& why) {
      refusal = why;
    }
    if (level) level->Prepare();
    post([this, id, level, refusal] {
      if (id == level_id_) level_ = level;
      if (refusal && !level_refused_) {
        spdlog::warn("session {}: this node's watchers wait for its level: {}", session_,
                     refusal->what());
      }
      level_refused_ = refusal.has_value();
      const auto wait = refusal ? kRefusedFetchInterval : kFetchInterval;
      next_fetch_ = WallClock::now() + (level ? std::chrono::milliseconds(0) : wait);
    });
  });
}

void TickReceiver::Report(uint64_t term, node::Wants& wants) {
  wants.set_whole(!follows_ || term != term_);
  if (missing_since_ != kNever && term == term_) wants.set_missed_after(serial_);
  wants.set_shown(reported_ = shown_);
  lost_track_ = false;
}

bool TickReceiver::has_news() const {
  return lost_track_ || (unpaced_ && shown_ >= reported_ + kMostTicksInFlight / 4);
}

}  // namespace camdirector
