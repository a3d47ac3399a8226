#include "host/ticks/aired_past.h"

#include "director/switcher.h"
#include "math/state_archive.h"

namespace camdirector {
namespace {

constexpr size_t kMostPastEvents = 2048;
constexpr size_t kMostPastShots = 1024;  // of each output

/// The victim of a kill may have gone just before it.
std::string NameAt(const World& world, EntityId id, Micros time) {
  for (const Micros then : {time, time - Micros(100'000), time - Micros(1'000'000)}) {
    if (const Entity* entity = world.LifeAt(id, then)) return entity->InfoAt(then)->name;
  }
  return "";
}

/// Leaves the most important, and of those that are alike the latest.
void Thin(std::deque<v1::PastEvent>& events) {
  if (events.size() <= kMostPastEvents) return;
  std::ranges::stable_sort(events, {}, &v1::PastEvent::importance);
  events.erase(events.begin(), events.end() - kMostPastEvents);
  std::ranges::stable_sort(events, {}, &v1::PastEvent::time_us);
}

}  // namespace

void AiredPast::Add(const TickOutput& tick) {
  if (tick.ended) return;
  if (tick.epoch != epoch_) *this = {};
  epoch_ = tick.epoch;
  time_ = tick.time;
  for (const GameEvent& event : std::span(tick.events).subspan(tick.carried_events)) {
    v1::PastEvent& past = events_.emplace_back();
    past.set_kind(event.kind);
    past.set_time_us(event.time.count());
    past.set_subject(event.subject);
    past.set_subject_name(NameAt(*tick.world, event.subject, std::min(event.time, time_)));
    past.set_object(event.object);
    past.set_object_name(NameAt(*tick.world, event.object, std::min(event.time, time_)));
    past.set_importance(event.importance);
  }
  if (events_.size() > 2 * kMostPastEvents) Thin(events_);
  std::erase_if(shots_, [&](const auto& item) { return !tick.feeds->HasOutput(item.first); });
  for (size_t place = tick.feeds->cameras(); place < tick.pictures.size(); ++place)
    AddShot(tick, place);
  Forget(time_ - ToMicros(Seconds(tick.config->replay_window())));
}

/// A blend starts a shot too.
void AiredPast::AddShot(const TickOutput& tick, size_t place) {
  const std::string& output = tick.feeds->names[place];
  if (output == kPreview) return;
  const Picture& picture = tick.pictures[place];
  const std::string_view camera =
      picture.camera >= 0 ? std::string_view(tick.feeds->names[picture.camera]) : "";
  std::deque<v1::PastShot>& shots = shots_[output];
  if (!shots.empty() && !picture.cut && shots.back().camera() == camera) return;
  v1::PastShot& shot = shots.emplace_back();
  shot.set_output(output);
  shot.set_time_us(time_.count());
  shot.set_camera(std::string(camera));
  shot.set_subject(picture.subject);
  if (picture.subject_info) shot.set_subject_name(picture.subject_info->name);
  shot.set_replay(tick.ReplayOn(output) != nullptr);
}

void AiredPast::Forget(Micros before) {
  while (!events_.empty() && events_.front().time_us() < before.count()) events_.pop_front();
  for (auto& [output, shots] : shots_) {
    while (shots.size() > kMostPastShots ||
           (shots.size() > 1 && shots[1].time_us() <= before.count()))
      shots.pop_front();
  }
}

void AiredPast::Describe(v1::Past& past) const {
  past.set_epoch(epoch_);
  past.set_time_us(time_.count());
  std::deque<v1::PastEvent> events = events_;
  Thin(events);
  past.mutable_events()->Add(events.begin(), events.end());
  for (const auto& [output, shots] : shots_) past.mutable_shots()->Add(shots.begin(), shots.end());
  std::stable_sort(past.mutable_shots()->pointer_begin(), past.mutable_shots()->pointer_end(),
                   [](const auto* a, const auto* b) { return a->time_us() < b->time_us(); });
}

std::string AiredPast::Save() const {
  StateArchive state;
  auto& self = const_cast<AiredPast&>(*this);
  state(self.epoch_, self.time_, self.events_, self.shots_);
  return state.TakeBytes();
}

void AiredPast::Restore(std::string_view saved) {
  StateArchive state(saved);
  state(epoch_, time_, events_, shots_);
}

}  // namespace camdirector
