#include "support/saved_log.h"

#include <fmt/format.h>

#include "session/encode.h"
#include "session/rebuild.h"
#include "session/saved_state.h"

namespace camdirector {
namespace {

std::string AllOf(const TickOutput& tick, size_t place) {
  const std::string& feed = tick.feeds->names[place];
  v1::Frame frame;
  EncodeFrame(tick, feed, tick.pictures[place], Axes::kUnity, frame);
  const ReplayClock* replay = tick.ReplayOn(feed);
  const Micros time = replay != nullptr ? replay->time : tick.time;
  v1::EntityFrame entities;
  EncodeEntities(tick, feed, WorldView(*tick.world, time, time), Axes::kUnity, entities);
  const GameDataView& data = tick.GameDataOn(feed);
  const auto plan = tick.PlanOf(feed);
  return frame.SerializeAsString() + entities.SerializeAsString() +
         (plan ? PlanMessage(*plan, feed, 0, Axes::kUnity).SerializeAsString() : "") +
         (data.key ? fmt::format("{} {} {}", *data.key, data.end, (*data.log)[data.end - 1].data)
                   : "");
}

}  // namespace

void SavedLog::Save() {
  if (auto keyframe = KeyframeOf(session_))
    keyframes_.push_back({entries_.size(), *std::move(keyframe), MessageOf(LevelToKeep(session_))});
  show_ = session_.SaveShow();
  show_place_ = entries_.size();
}

std::unique_ptr<Session> SavedLog::Restore(const std::function<void(v1::LogEntry&)>& tamper) {
  if (!show_) return nullptr;
  Keyframe start{0};
  start.message.set_epoch(1);
  *start.message.mutable_config() = config_;
  for (const Keyframe& keyframe : keyframes_) {
    if (InstantOf(keyframe.message) <= KeyframeNeededFor(*show_)) start = keyframe;
  }
  restored_from_keyframes += start.place > 0 ? 1 : 0;
  auto session = std::make_unique<Session>(start.message.config(), speed_, Limits(),
                                           Numbering{start.message.epoch()});
  Rebuild rebuild(
      start.message,
      start.place > 0 ? EntriesOf(start.message, start.level) : std::vector<v1::LogEntry>(),
      [&](v1::LogEntry entry) {
        if (entry.has_saved_game() || entry.has_saved_show()) tamper(entry);
        return session->Apply(entry);
      },
      [](const Refusal& refusal) { throw std::logic_error(refusal.what()); });
  rebuild.AwaitShow();
  for (size_t place = start.place; place <= entries_.size(); ++place) {
    if (place == show_place_) rebuild.Restore(*show_);
    if (place < entries_.size()) rebuild.Take(entries_[place], {UINT32_MAX});
  }
  return session;
}

std::string DifferenceOf(const TickOutput& tick, const TickOutput& other) {
  if (tick.ended || other.ended) return tick.ended == other.ended ? "" : "the end";
  if (tick.feeds->names != other.feeds->names) return "the feeds";
  if (tick.events.size() != other.events.size()) return "the events";
  if (tick.ConfigInForce().SerializeAsString() != other.ConfigInForce().SerializeAsString())
    return "the config";
  const auto desk = [](const TickOutput& one) {
    return one.desk ? one.desk->SerializeAsString() : "";
  };
  if (desk(tick) != desk(other)) return "the cue or a restriction";
  for (size_t place = 0; place < tick.pictures.size(); ++place) {
    if (AllOf(tick, place) != AllOf(other, place)) return tick.feeds->names[place];
  }
  return "";
}

}  // namespace camdirector
