#include "backlog.h"

#include <boost/endian/conversion.hpp>
#include <utility>

#include "message_kind.h"

namespace camdirector::client {
namespace {

constexpr size_t kWriteBytes = 64 << 10;

v1::ServerMessage ErrorFor(uint64_t sequence, const std::string& reason) {
  v1::ServerMessage message;
  message.mutable_error()->set_sequence(sequence);
  message.mutable_error()->set_message(reason);
  return message;
}

bool IsAnswered(const v1::ClientMessage& message) {
  return !KindOf(message).streamed() && !message.set_level().more();
}

/// Remembered only once accepted, so that a mistake does not replace what worked.
bool IsASetting(const v1::ClientMessage& message) {
  return IsAnswered(message) && KindOf(message).scope() != v1::SCOPE_GAME;
}

}  // namespace

std::string Framed(const v1::ClientMessage& message) {
  std::string bytes(4, '\0');
  message.AppendToString(&bytes);
  boost::endian::store_big_u32(reinterpret_cast<unsigned char*>(bytes.data()),
                               static_cast<uint32_t>(bytes.size() - 4));
  return bytes;
}

uint64_t Backlog::Add(v1::ClientMessage message) {
  if (!IsASetting(message)) recall_.Note(message);
  has_ended_ = has_ended_ || message.has_end();
  if (message.has_snapshot() && bytes_ > kMostBytes) {
    dropped_snapshots_ = true;
    return sequence_;
  }
  if (message.has_snapshot() && std::exchange(dropped_snapshots_, false)) {
    // An entity may have come to rest in a snapshot that was dropped.
    for (const v1::ClientMessage& poses : recall_.Poses()) Queue(poses);
  }
  if (message.has_game_data()) {
    if (bytes_ > kMostBytes) BreakGameData();
    if (dropped_game_data_ && (bytes_ > kMostBytes || !message.game_data().key())) return sequence_;
    message.mutable_game_data()->set_restart(std::exchange(dropped_game_data_, false));
  }
  message.set_sequence(sequence_ + 1);
  Queue(message);
  if (IsAnswered(message)) unanswered_.emplace(sequence_ + 1, std::move(message));
  return ++sequence_;
}

v1::ServerMessage Backlog::Refuse(const std::string& reason) {
  return ErrorFor(++sequence_, reason);
}

void Backlog::Queue(const v1::ClientMessage& message) {
  Item& item = items_.emplace_back(Item{sequence_ + 1, Framed(message)});
  // A level may be as large as the whole allowance, and is no sign of a link that is down.
  item.counted = message.has_set_level() ? 0 : item.bytes.size();
  bytes_ += item.counted;
}

std::string Backlog::TakeUnsent() {
  std::string bytes;
  while (sent_ < items_.size() && bytes.size() < kWriteBytes) bytes += items_[sent_++].bytes;
  return bytes;
}

std::vector<v1::ClientMessage> Backlog::TakeUnsentMessages() {
  std::vector<v1::ClientMessage> messages;
  while (sent_ < items_.size())
    messages.emplace_back().ParseFromString(items_[sent_++].bytes.substr(4));
  return messages;
}

void Backlog::OnAck(uint64_t sequence) {
  for (; !items_.empty() && items_.front().confirmed_by <= sequence; items_.pop_front()) {
    bytes_ -= items_.front().counted;
    if (sent_ > 0) --sent_;
  }
}

Backlog::Errors Backlog::OnWelcome(const v1::Welcome& welcome) {
  sent_ = 0;
  if (!std::exchange(welcomed_, true)) return {};
  if (welcome.resumed()) {
    OnAck(welcome.acknowledged());
    // These may have been answered while the link was down.
    return GiveUpThrough(welcome.acknowledged(),
                         "the server has the command, but the connection broke before its answer");
  }
  items_.clear();
  bytes_ = 0;
  Errors errors = Abandon("the connection broke before the answer came");
  for (const v1::ClientMessage& message : recall_.Restore(role_)) Queue(message);
  v1::ClientMessage last;
  if (has_ended_) {
    last.mutable_end();
  } else {
    last.mutable_ping();
  }
  Add(std::move(last));
  return errors;
}

void Backlog::OnAnswer(uint64_t sequence, bool accepted) {
  const auto command = unanswered_.extract(sequence);
  if (command && accepted && IsASetting(command.mapped())) recall_.Note(command.mapped());
}

Backlog::Errors Backlog::GiveUpThrough(uint64_t last, const std::string& reason) {
  Errors errors;
  while (!unanswered_.empty() && unanswered_.begin()->first <= last) {
    errors.push_back(ErrorFor(unanswered_.begin()->first, reason));
    OnAnswer(unanswered_.begin()->first, true);
  }
  return errors;
}

}  // namespace camdirector::client
