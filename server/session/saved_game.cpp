// Saves and restores the game's side of a session: its senders, entities and game data, to the bit.
#include "math/state_archive.h"
#include "session/message_kinds.h"
#include "session/saved_state.h"
#include "session/session.h"

namespace camdirector {

v1::SavedGame Session::SaveGame() const {
  StateArchive state;
  const_cast<Intake&>(intake_).SaveOrRestore(state);
  v1::SavedGame saved;
  saved.set_version(StateVersion());
  saved.set_state(state.TakeBytes());
  return saved;
}

void Session::Restore(const v1::SavedGame& saved) {
  CheckStateVersion(saved.version());
  StateArchive state(saved.state());
  // Ticks that have aired refer to the lives that this replaces.
  state.Require(timeline_.on_air() == nullptr && timeline_.newest().start);
  intake_.SaveOrRestore(state);
}

void Intake::SaveOrRestore(StateArchive& state) {
  Epoch& epoch = timeline_.newest();
  state(senders_, opener_, map_loaded_, epoch.latest, epoch.complete, epoch.doubted_after);
  state.Require(IsGameTime(epoch.latest) && IsGameTime(epoch.complete));
  for (const auto& [id, sender] : senders_) {
    state.Require(sender.id == id && IsParticipant(sender.role) && IsGameTime(sender.latest) &&
                  IsGameTime(sender.complete) && sender.axes != Axes() &&
                  v1::Axes_IsValid(static_cast<int>(sender.axes)));
  }
  // A later sample may yet refute the ones in doubt, and so undo a teleport.
  epoch.world->SaveOrRestore(state,
                             std::min(epoch.complete, entities_.DoubtedAfter(epoch.complete)));
  entities_.SaveOrRestore(state, *epoch.world);
  game_data_.SaveOrRestore(state, epoch);
}

void LiveEntities::SaveOrRestore(StateArchive& state, World& world) {
  const auto visit = [&](EntityId id, Member member) {
    std::optional<uint32_t> life;
    if (member.life != nullptr) life = member.life->life;
    state(id, life, member.owner, member.info, member.carried, member.mender, member.rotation);
    if (!state.restoring()) return;
    member.life = life ? world.LifeNumbered(id, *life) : nullptr;
    // A life that has an end would be forgotten from under its member.
    state.Require(member.info &&
                  (member.life == nullptr || member.life->last_present == Micros::max()));
    ++owned_[member.owner];
    members_[id] = std::move(member);
  };
  size_t count = state.Count(members_.size());
  if (state.restoring()) {
    for (*this = {}; count > 0; --count) visit(0, {});
  } else {
    for (const auto& [id, member] : members_) visit(id, member);
  }
}

void GameDataIntake::SaveOrRestore(StateArchive& state, Epoch& epoch) {
  uint64_t end = epoch.game_data ? epoch.game_data->end() : 0;
  state(stream_, end);
  if (!state.restoring() || (end == 0 && !epoch.game_data && stream_.wants_key)) return;
  if (!epoch.game_data) epoch.game_data = std::make_shared<GameDataLog>(epoch.number);
  GameDataLog& log = *epoch.game_data;
  state.Require(end >= log.end() - log.begin() && end < INT64_MAX && stream_.key <= end);
  log.Renumber(end);
  epoch.game_data_aired = log.begin();
}

}  // namespace camdirector
