#include "highlights/story.h"

#include <fmt/format.h>

#include "director/sides.h"
#include "director/sight.h"

namespace camdirector {
namespace {

constexpr double kLeastImportance = 0.25;
constexpr Micros kQuickSuccession = std::chrono::seconds(4);

// Shares of an event's importance that are added to its worth.
constexpr double kForEachInRow = 0.15;
constexpr int kMostInRow = 6;
constexpr double kForQuickSuccession = 0.4;
constexpr double kForTakingTheLead = 0.8;
constexpr double kForDrawingLevel = 0.3;

/// The score of one kind of event in one epoch, at a point for each.
class Standings {
 public:
  /// `side` is a team, or the subject's name. Adds to the deed's worth and reason.
  void Count(const std::string& side, Deed& deed) {
    const GameEvent& event = deed.event;
    const auto add = [&](double share, std::string_view why) {
      deed.worth += share * event.importance;
      deed.reason += fmt::format(", {}", why);
    };
    runs_.erase(event.object);
    Run& run = runs_[event.subject];
    if (++run.length > 1) {
      const bool quick = event.time - run.last <= kQuickSuccession;
      add(kForEachInRow * (std::min(run.length, kMostInRow) - 1) +
              (quick ? kForQuickSuccession : 0),
          fmt::format("{} in a row", run.length));
    }
    run.last = event.time;

    const int points = ++points_[side];
    if (points == highest_ && side != leader_) add(kForDrawingLevel, side + " draws level");
    if (points <= highest_) return;
    if (highest_ > 0 && side != leader_) add(kForTakingTheLead, side + " takes the lead");
    highest_ = points;
    leader_ = side;
  }

 private:
  /// One subject's events since it was last the object of one.
  struct Run {
    int length = 0;
    Micros last{0};
  };

  std::map<EntityId, Run> runs_;
  std::map<std::string, int> points_;
  int highest_ = 0;
  std::string leader_;  // the last side to be ahead alone
};

}  // namespace

void Story::Add(const TickOutput& tick) {
  ranges_.try_emplace(tick.epoch, tick.time, tick.time).first->second.last = tick.time;
  const WorldView world(*tick.world, tick.time, tick.time);
  for (const Actor& actor : world.actors()) infos_[actor.id()] = actor.shared_info();
  for (GameEvent event : std::span(tick.events).subspan(tick.carried_events)) {
    event.importance = settings_.ImportanceOf(event);
    if (event.importance < kLeastImportance) continue;
    std::string names;
    for (const EntityId id : {event.subject, event.object}) {
      if (!infos_.contains(id)) continue;
      const std::string& name = infos_[id]->name;
      names += (names.empty() ? ": " : " and ") + (name.empty() ? std::to_string(id) : name);
    }
    noted_.push_back({{event, tick.epoch, event.importance, event.kind + names},
                      infos_.contains(event.subject) ? infos_[event.subject] : nullptr});
  }
}

std::vector<Deed> Story::Deeds() const {
  const auto is_key = [](const Noted& noted) {
    return noted.deed.event.importance >= kKeyImportance;
  };
  const bool has_key_events = std::ranges::any_of(noted_, is_key);
  std::vector<const EntityInfo*> contestants;
  for (const auto& [id, info] : infos_) {
    if (settings_.targets.Rank(id, *info)) contestants.push_back(info.get());
  }
  std::map<std::pair<uint32_t, std::string>, Standings> standings;
  std::vector<Deed> deeds;
  for (const Noted& noted : noted_) {
    if (has_key_events && !is_key(noted)) continue;
    Deed& deed = deeds.emplace_back(noted.deed);
    if (!noted.subject) continue;
    std::string side = SideOf(*noted.subject, contestants);
    if (side.empty()) side = noted.subject->name;
    if (side.empty()) side = std::to_string(deed.event.subject);
    standings[{deed.epoch, deed.event.kind}].Count(side, deed);
  }
  return deeds;
}

}  // namespace camdirector
