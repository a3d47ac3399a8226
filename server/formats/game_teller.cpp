#include "formats/game_teller.h"

#include "session/encode.h"
#include "session/keyframe.h"
#include "session/values.h"

namespace camdirector {

void GameTeller::Tell(const TickOutput& tick) {
  // Game time may have run on through a pause.
  const bool jumped = last_ && (tick.jumped || tick.time - *last_ > 1.5 * tick.tick_length());
  if (jumped || (!last_ && tick.epoch_label)) {
    DespawnAll();
    v1::ClientMessage message;
    v1::StartEpoch& start = *message.mutable_start_epoch();
    if (tick.epoch_label) start.set_label(*tick.epoch_label);
    send_(message);
    game_data_ = {};
  }
  const WorldView world(*tick.world, tick.time, tick.time);
  TellLevel(world.level());
  for (GameEvent event : tick.events) {
    v1::ClientMessage message;
    if (event.position) *event.position -= tick.origin.offset;
    if (std::chrono::abs(event.time - tick.time) > std::chrono::seconds(5)) event.time = tick.time;
    EncodeEvent(event, axes_, *message.mutable_event());
    send_(message);
  }
  TellGameData(tick);
  TellEntities(world);
  last_ = tick.time;
}

void GameTeller::TellLevel(const PlacedLevel& placed) {
  if (placed.level == level_.level && (!placed.level || placed.place == level_.place)) return;
  level_ = placed;
  v1::ClientMessage message;
  v1::SetLevel& level = *message.mutable_set_level() = MessageOf(placed);
  for (Numbers* numbers :
       {level.mutable_vertices(), level.mutable_keep_in(), level.mutable_keep_out()}) {
    for (int i = 0; i < numbers->size(); i += 3) {
      const Vec3 point = PositionFromCore(VectorOf(*numbers, i), axes_);
      for (int axis = 0; axis < 3; ++axis) (*numbers)[i + axis] = point[axis];
    }
  }
  send_(message);
}

void GameTeller::TellGameData(const TickOutput& tick) {
  const GameDataCursor::Range due = game_data_.Follow(tick, "").shown;
  if (due.log == nullptr) return;
  for (uint64_t number = due.from; number < due.to; ++number) {
    v1::ClientMessage message;
    EncodeGameData((*due.log)[number], *message.mutable_game_data());
    message.mutable_game_data()->set_restart(due.RestartsAt(number));
    send_(message);
  }
  game_data_.Advance(due.to);
}

void GameTeller::TellEntities(const WorldView& world) {
  v1::ClientMessage message;
  v1::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot.set_time_us(world.now().count());
  std::map<EntityId, Known> before = std::exchange(known_, {});
  for (const Actor& actor : world.actors()) {
    const TrackPoint point = world.AsSent(actor);
    const auto known = before.extract(actor.id());
    if (!known || known.mapped().info != actor.shared_info()) {
      v1::ClientMessage spawn;
      EncodeInfo(actor.id(), actor.info(), axes_, *spawn.mutable_spawn());
      spawn.mutable_spawn()->set_time_us(world.now().count());
      send_(spawn);
    }
    if (known && (known.mapped().life != actor.life() || known.mapped().stretch != point.stretch)) {
      snapshot.add_teleported(actor.id());
      // A track does not keep who found a teleport.
      if (known.mapped().life == actor.life()) snapshot.add_guessed_teleports(actor.id());
    }
    if (point.guessed_rotation) snapshot.add_guessed_rotations(actor.id());
    AddTransform(actor.id(), point.pose, axes_, snapshot, world.AimOf(actor));
    known_[actor.id()] = {actor.shared_info(), actor.life(), point.stretch};
  }
  for (const auto& [id, known] : before) Despawn(id);
  send_(message);
}

void GameTeller::DespawnAll() {
  for (const auto& [id, known] : std::exchange(known_, {})) Despawn(id);
}

void GameTeller::Despawn(EntityId id) {
  v1::ClientMessage message;
  message.mutable_despawn()->set_id(id);
  message.mutable_despawn()->set_time_us(last_.value_or(Micros(0)).count());
  send_(message);
}

}  // namespace camdirector
