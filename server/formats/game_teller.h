#pragma once

#include <functional>
#include <map>

#include "math/axes.h"
#include "session/game_data_cursor.h"

namespace camdirector {

/// Says the world of each tick in the messages of one publisher.
class GameTeller {
 public:
  /// `level` is the one that the session has already.
  GameTeller(Axes axes, std::function<void(const v1::ClientMessage&)> send, PlacedLevel level = {})
      : axes_(axes), send_(std::move(send)), level_(std::move(level)) {}

  void Tell(const TickOutput& tick);
  void DespawnAll();

 private:
  struct Known {
    std::shared_ptr<const EntityInfo> info;
    uint32_t life = 0;
    uint32_t stretch = 0;
  };

  void TellLevel(const PlacedLevel& placed);
  void TellGameData(const TickOutput& tick);
  void TellEntities(const WorldView& world);
  void Despawn(EntityId id);

  Axes axes_;
  std::function<void(const v1::ClientMessage&)> send_;
  std::optional<Micros> last_;
  PlacedLevel level_;
  GameDataCursor game_data_;
  std::map<EntityId, Known> known_;
};

}  // namespace camdirector
