#include "director/witness.h"

#include "director/sight.h"

namespace camdirector {
namespace {

constexpr Micros kSlack = std::chrono::milliseconds(100);  // between a time and the tick for it

}  // namespace

void Witness::Add(Micros time, const Shot& shot) {
  if (!recent_.empty() && time < recent_.back().first) recent_.clear();
  if (recent_.empty() || time > recent_.back().first) recent_.emplace_back(time, shot);
  while (recent_.front().first < time - kRunUp.front() - 2 * kSlack) recent_.pop_front();
}

Witness::Saw Witness::Judge(const GameEvent& event, const WorldView& world,
                            double usual_height) const {
  const Obstacles walls(world);
  const auto body_of = [&](const Sighting& sighting) {
    return Body{sighting.pose.position, sighting.height.value_or(usual_height)};
  };
  const auto bodies_at = [&](Micros time) {
    std::vector<Body> bodies;
    for (const Actor& actor : world.actors()) {
      const std::optional<Sighting> sighting = world.Foresee(actor.id(), time);
      if (sighting && !actor.info().box) bodies.push_back(body_of(*sighting));
    }
    return bodies;
  };
  const auto seen = [&](EntityId id) {
    return std::ranges::all_of(kRunUp, [&](Micros before) {
      const auto still = std::ranges::lower_bound(recent_, event.time - before, {},
                                                  &std::pair<Micros, Shot>::first);
      if (still == recent_.end() || still->first > event.time - before + kSlack) return false;
      if (id == 0)
        return IsSeen(still->second, walls, {*event.position - world.origin().offset, usual_height},
                      {});
      const std::optional<Sighting> sighting = world.Foresee(id, still->first);
      return sighting && IsSeen(still->second, walls, body_of(*sighting), bodies_at(still->first));
    });
  };
  std::vector<EntityId> participants{event.subject, event.object};
  std::erase(participants, 0U);
  if (participants.empty() && event.position) participants = {0};
  const size_t count = std::ranges::count_if(participants, seen);
  if (count == 0) return Saw::kNobody;
  return count == participants.size() ? Saw::kAll : Saw::kSome;
}

}  // namespace camdirector
