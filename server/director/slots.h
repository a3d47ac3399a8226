#pragma once

#include "rigs/target_picker.h"

namespace camdirector {

/// Deals a template's targets out to its slots. An entity keeps its slot while it is away, known
/// by its id or its name, until a newcomer finds no other.
class Slots {
 public:
  struct Seat {
    EntityId id = 0;
    std::string name;
    uint64_t last_present = 0;  // in calls of `Update`
    bool present = false;
  };

  void Update(const WorldView& world, const TargetFilter& filter, size_t count);

  /// 0 if the slot has no entity present.
  EntityId holder(size_t slot) const { return seats_[slot].present ? seats_[slot].id : 0; }

  const std::vector<Seat>& seats() const { return seats_; }

  /// Keeps a slot for an entity, as if it had been there and were away.
  void Reserve(size_t slot, EntityId id, std::string name);

  void SaveOrRestore(auto& state) { state(seats_, updates_); }

 private:
  template <typename Fits>
  void SeatWhere(const Fits& fits);
  void Sit(Seat& seat, const Actor& actor);

  std::vector<Seat> seats_;
  std::vector<const Actor*> standing_;
  uint64_t updates_ = 0;
};

}  // namespace camdirector
