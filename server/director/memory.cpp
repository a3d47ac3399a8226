#include "director/memory.h"

#include <algorithm>
#include <tuple>

#include "math/damping.h"

namespace camdirector {
namespace {

constexpr Seconds kAirtimeHalfLife{20};
constexpr Micros kHabitSpan = std::chrono::seconds(12);
constexpr Micros kRecent = std::chrono::seconds(3);
constexpr double kFreshRepeats = 4;  // of one event in that span and the foresight, at full weight
constexpr double kBackground = 0.1;  // repeats never weigh less: a run of small hits is a fight
constexpr size_t kMostAired = 1024;
constexpr size_t kMostWeighed = 64;

}  // namespace

void Memory::NoteAired(std::span<const GameEvent> events, Micros now) {
  aired_.insert(aired_.end(), events.begin(), events.end());
  while (!aired_.empty() && (aired_.size() > kMostAired || aired_.front().time < now - kHabitSpan))
    aired_.pop_front();
}

void Memory::NoteShown(EntityId id, Seconds elapsed) {
  const double share = EaseShare(kAirtimeHalfLife, elapsed);
  for (auto& [shown, airtime] : airtime_) airtime *= 1 - share;
  std::erase_if(airtime_, [&](const auto& item) { return item.second < share / 100; });
  airtime_[id] += share;
}

double Memory::AirtimeOf(EntityId id) const {
  const auto found = airtime_.find(id);
  return found != airtime_.end() ? found->second : 0;
}

std::vector<WeighedEvent> Memory::Weigh(std::span<const GameEvent* const> coming,
                                        const WorldView& world,
                                        const DirectorSettings& settings) const {
  std::vector<const GameEvent*> events;
  for (const GameEvent& event : aired_) events.push_back(&event);
  for (const GameEvent* event : coming) {
    if (event->time < world.horizon()) events.push_back(event);
  }
  const auto habit = [](const GameEvent* event) {
    return std::tuple(event->subject, event->object, std::string_view(event->kind));
  };
  std::map<decltype(habit(nullptr)), int> repeats;
  for (const GameEvent* event : events) ++repeats[habit(event)];

  std::vector<WeighedEvent> weighed;
  for (const GameEvent* event : events) {
    const double importance = settings.ImportanceOf(*event);
    if (importance == 0 || event->time < world.now() - kRecent) continue;
    const double novelty = std::min(1.0, kFreshRepeats / repeats[habit(event)]);
    weighed.push_back(
        {*event, std::max(importance * novelty * novelty, std::min(importance, kBackground))});
    weighed.back().event.importance = importance;
  }
  std::ranges::stable_sort(weighed, std::greater(), &WeighedEvent::weight);
  weighed.resize(std::min(weighed.size(), kMostWeighed));
  std::ranges::stable_sort(weighed, {}, [](const WeighedEvent& item) { return item.event.time; });
  return weighed;
}

}  // namespace camdirector
