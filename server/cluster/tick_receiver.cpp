#include "cluster/tick_receiver.h"

#include <spdlog/spdlog.h>

#include "cluster/nats_connection.h"
#include "cluster/stored_level.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr size_t kMostUnshownBytes = 256 << 20;
constexpr std::chrono::milliseconds kFetchInterval{100};

}  // namespace

void TickReceiver::Add(node::AiredTick message) {
  const bool follows = serial_ != 0 && message.term() == term_ && message.serial() == serial_ + 1;
  if (waiting_bytes_ > kMostUnshownBytes || (!follows && !message.whole())) {
    lost_track_ = lost_track_ || serial_ != 0;
    serial_ = 0;
    return;
  }
  if (!follows) shown_ = reported_ = message.serial() - 1;
  term_ = message.term();
  serial_ = message.serial();
  const size_t bytes = message.ByteSizeLong();
  waiting_bytes_ += bytes;
  const bool after_gap = std::exchange(has_added_, true) && !follows;
  waiting_.push_back({std::move(message), after_gap, bytes});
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
  if (unpaced_ && (lacks_level || backed_up())) return std::nullopt;

  const Waiting next = std::move(waiting_.front());
  waiting_.pop_front();
  waiting_bytes_ -= next.bytes;
  if (next.message.term() == term_) shown_ = next.message.serial();
  try {
    return Received{next.message.identity(), next.message.term(),
                    reader_.Read(next.message, next.after_gap, level_), reader_.parts()};
  } catch (const Refusal& refusal) {
    spdlog::error("session {}: a relayed tick cannot be used: {}", session_, refusal.what());
    reader_ = {};
    waiting_.clear();
    waiting_bytes_ = serial_ = 0;
    return std::nullopt;
  }
}

void TickReceiver::Fetch(const std::string& id) {
  next_fetch_ = kNever;
  node_.build_level([this, &store = node_.store, session = session_, id, post = mailbox_.address(),
                     life = mailbox_.life()] {
    if (life.expired()) return;
    std::shared_ptr<const Level> level;
    try {
      level = FetchLevel(store, session, id);
    } catch (const NatsError& error) {
      spdlog::debug("session {}: {}", session, error.what());
    }
    if (level) level->Prepare();
    post([this, id, level] {
      if (id == level_id_) level_ = level;
      next_fetch_ = WallClock::now() + (level ? std::chrono::milliseconds(0) : kFetchInterval);
    });
  });
}

void TickReceiver::Report(uint64_t term, node::Wants& wants) {
  wants.set_whole(serial_ == 0 || term != term_);
  wants.set_shown(reported_ = shown_);
  lost_track_ = false;
}

bool TickReceiver::has_news() const {
  return lost_track_ || (unpaced_ && shown_ >= reported_ + kMostTicksInFlight / 4);
}

}  // namespace camdirector
