#include "director/slots.h"

#include <algorithm>
#include <tuple>

namespace camdirector {

void Slots::Sit(Seat& seat, const Actor& actor) {
  seat.id = actor.id();
  seat.name = actor.info().name;
  seat.last_present = updates_;
  seat.present = true;
}

template <typename Fits>
void Slots::SeatWhere(const Fits& fits) {
  std::erase_if(standing_, [&](const Actor* actor) {
    const auto seat = std::ranges::find_if(
        seats_, [&](const Seat& seat) { return !seat.present && fits(seat, *actor); });
    if (seat != seats_.end()) Sit(*seat, *actor);
    return seat != seats_.end();
  });
}

void Slots::Reserve(size_t slot, EntityId id, std::string name) {
  seats_.resize(std::max(seats_.size(), slot + 1));
  seats_[slot] = {id, std::move(name), id != 0 ? ++updates_ : 0};
}

void Slots::Update(const WorldView& world, const TargetFilter& filter, size_t count) {
  ++updates_;
  seats_.resize(count);
  for (Seat& seat : seats_) seat.present = false;
  standing_.clear();
  for (const Actor& actor : world.actors()) {
    if (filter.Rank(actor.id(), actor.info())) standing_.push_back(&actor);
  }
  // An id may have gone to someone else meanwhile, so for one who was away the name comes first.
  SeatWhere([&](const Seat& seat, const Actor& actor) {
    return seat.id == actor.id() &&
           (seat.last_present + 1 == updates_ || seat.name == actor.info().name);
  });
  SeatWhere([](const Seat& seat, const Actor& actor) {
    return !seat.name.empty() && seat.name == actor.info().name;
  });
  if (std::ranges::all_of(seats_, &Seat::present)) return;

  // In order of name, so that the same roster gets the same slots in every match.
  std::ranges::sort(standing_, {}, [&](const Actor* actor) {
    return std::tuple(filter.Rank(actor->id(), actor->info()), std::string_view(actor->info().name),
                      actor->id());
  });
  for (const Actor* actor : standing_) {
    Seat& seat = *std::ranges::min_element(seats_, {}, &Seat::last_present);
    if (seat.present) break;
    Sit(seat, *actor);
  }
}

}  // namespace camdirector
