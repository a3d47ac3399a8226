#include "tick_queue.h"

#include <utility>

namespace camdirector::client {
namespace {

/// Whether later ticks can do without it.
bool IsOfItsTickAlone(const v1::ServerMessage& message) {
  return message.has_frame() || message.has_entity_frame() || message.has_event();
}

/// A file is not to steer the link, as with a `close`.
bool IsOfAFeed(const v1::ServerMessage& message) {
  return IsOfItsTickAlone(message) || message.has_entity_changes() || message.has_game_data() ||
         message.has_level_part() || message.has_session_info() || message.has_warning();
}

}  // namespace

void TickQueue::Break(std::optional<uint64_t> from_tick, bool cuts) {
  from_tick_ = from_tick.value_or(0);
  after_break_ = wants_key_ = true;
  cuts_ = cuts;
}

void TickQueue::Add(v1::Pack pack) {
  for (v1::ServerMessage& message : *pack.mutable_messages()) {
    if (IsOfAFeed(message)) Add(std::move(message));
  }
}

void TickQueue::Add(v1::ServerMessage message) {
  if (message.has_session_info()) tick_rate_ = message.session_info().tick_rate();
  if (message.has_game_data() && wants_key_) {
    if (!message.game_data().key()) return;
    message.mutable_game_data()->set_restart(true);
    wants_key_ = false;
  }
  if (!unfinished_.emplace_back(std::move(message)).has_frame()) return;

  v1::Frame& frame = *unfinished_.back().mutable_frame();
  if (after_break_ && frame.tick() < from_tick_) {
    std::erase_if(unfinished_, IsOfItsTickAlone);
    return;
  }
  if (std::exchange(after_break_, false) &&
      (cuts_ || (last_tick_ && frame.tick() != *last_tick_ + 1)))
    frame.set_cut(true);
  last_tick_ = frame.tick();
  ticks_.push_back(std::exchange(unfinished_, {}));
}

void TickQueue::SkipThrough(uint64_t tick) {
  while (!ticks_.empty() && next_tick() <= tick) {
    Messages skipped = TakeTick();
    std::erase_if(skipped, IsOfItsTickAlone);
    Messages& next = ticks_.empty() ? unfinished_ : ticks_.front();
    next.insert(next.begin(), std::move_iterator(skipped.begin()),
                std::move_iterator(skipped.end()));
  }
}

TickQueue::Messages TickQueue::TakeTick() {
  Messages messages = std::move(ticks_.front());
  ticks_.pop_front();
  return messages;
}

TickQueue::Messages TickQueue::TakeRest() { return std::exchange(unfinished_, {}); }

}  // namespace camdirector::client
