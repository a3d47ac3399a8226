#include "host/segments/joining_state.h"

#include <utility>

namespace camdirector {

void JoiningState::Note(const v1::ServerMessage& message) {
  if (message.has_session_info()) info_ = Keep(message);
  if (message.has_game_data()) NoteGameData(message);
  if (!message.has_entity_changes()) return;
  const v1::EntityChanges& changes = message.entity_changes();
  if (changes.reset()) entities_.clear();
  for (const uint64_t id : changes.removed()) entities_.erase(id);
  for (const v1::Spawn& spawn : changes.described()) entities_[spawn.id()] = spawn;
  described_feed_ = changes.feed();
  descriptions_.reset();
}

void JoiningState::NoteGameData(const v1::ServerMessage& message) {
  const bool is_key = message.game_data().key();
  data_bytes_ = (is_key ? 0 : data_bytes_) + message.game_data().data().size() + sizeof(message);
  if (is_key || data_bytes_ > most_data_bytes_) game_data_.clear();
  if (is_key || !game_data_.empty()) game_data_.push_back(Keep(message));
}

JoiningState::Messages JoiningState::Take() {
  if (described_feed_ && !descriptions_) {
    v1::ServerMessage message;
    v1::EntityChanges& changes = *message.mutable_entity_changes();
    changes.set_feed(*described_feed_);
    changes.set_reset(true);
    for (const auto& [id, spawn] : entities_) *changes.add_described() = spawn;
    descriptions_ = Keep(std::move(message));
  }
  std::vector all{info_, descriptions_};
  std::erase(all, nullptr);
  all.insert(all.end(), game_data_.begin(), game_data_.end());
  return {std::move(all), std::exchange(new_bytes_, 0)};
}

SharedMessage JoiningState::Keep(v1::ServerMessage message) {
  new_bytes_ += message.SpaceUsedLong();
  return std::make_shared<v1::ServerMessage>(std::move(message));
}

}  // namespace camdirector
