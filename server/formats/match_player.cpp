#include "formats/match_player.h"

#include <queue>
#include <set>

#include "formats/trace_lives.h"
#include "math/rotation.h"
#include "session/encode.h"
#include "session/values.h"

namespace camdirector {
namespace {

/// A step longer than this is sent in parts, so that one slow entity does not hold the clock up.
constexpr Micros kLongestStep = std::chrono::milliseconds(250);
constexpr Micros kFillerStep = std::chrono::milliseconds(100);

class MatchPlayer {
 public:
  MatchPlayer(const Match& match, Axes axes,
              const std::function<void(const v1::ClientMessage&)>& send)
      : match_(match), send_(send) {
    for (const TraceEntity& entity : match.entities) {
      Cursor& cursor =
          cursors_.emplace_back(Cursor{&entity, MarkLives(entity, axes, match.reading)});
      due_.emplace(cursor.points.front().time, cursors_.size() - 1);
    }
  }

  void Play() {
    Micros time = due_.top().first;
    while (!due_.empty()) {
      const Micros next = due_.top().first;
      time = next - time > kLongestStep ? time + kFillerStep : next;
      SendEvents(time);
      SendSnapshot(time);
    }
  }

 private:
  struct Cursor {
    const TraceEntity* entity;
    std::vector<LifePoint> points;
    size_t next = 0;
    std::optional<uint32_t> tags;  // as last sent; empty while absent
    Micros sent{0};                // time of its last pose
    TraceBody body;                // as last sent
  };

  void SendEvents(Micros time) {
    for (; next_event_ < match_.events.size() && match_.events[next_event_].time <= time;
         ++next_event_) {
      v1::ClientMessage message;
      EncodeEvent(match_.events[next_event_], Axes::kUnity, *message.mutable_event());
      send_(message);
    }
  }

  void SendSnapshot(Micros time) {
    v1::Snapshot& snapshot = *snapshot_.mutable_snapshot();
    snapshot.Clear();
    snapshot.set_time_us(time.count());
    std::vector<EntityId> leaving;
    while (!due_.empty() && due_.top().first == time) {
      const size_t index = due_.top().second;
      due_.pop();
      if (!AddPose(index, time, snapshot)) leaving.push_back(cursors_[index].entity->id);
    }
    // Each entity in mid-life is known only as far as its last pose.
    if (!mid_life_.empty()) snapshot.set_complete_through_us(mid_life_.begin()->count());
    send_(snapshot_);
    for (const EntityId id : leaving) {
      v1::ClientMessage message;
      message.mutable_despawn()->set_id(id);
      message.mutable_despawn()->set_time_us(time.count());
      send_(message);
    }
  }

  /// Returns whether the entity lives on.
  bool AddPose(size_t index, Micros time, v1::Snapshot& snapshot) {
    Cursor& cursor = cursors_[index];
    const LifePoint& point = cursor.points[cursor.next];
    if (cursor.tags) mid_life_.erase(mid_life_.find(cursor.sent));
    Pose pose = point.pose;
    std::optional<Quat> aim = point.aim;
    if (time < point.time) {
      const LifePoint& before = cursor.points[cursor.next - 1];
      const double share = Seconds(time - before.time) / (point.time - before.time);
      pose = Interpolate(before.pose, point.pose, point.teleported ? 0 : share);
      aim = before.aim && aim && !point.teleported ? Slerp(*before.aim, *aim, share) : before.aim;
    } else {
      if (cursor.tags != point.tags || cursor.body != point.body) SendSpawn(cursor, point);
      if (point.teleported) {
        snapshot.add_teleported(cursor.entity->id);
        snapshot.add_guessed_teleports(cursor.entity->id);
      }
      if (point.last) cursor.tags.reset();
      ++cursor.next;
    }
    if (point.guessed_rotation) snapshot.add_guessed_rotations(cursor.entity->id);
    // It is in the sender's axes already, and those of the core convert nothing.
    AddTransform(cursor.entity->id, pose, Axes::kUnity, snapshot, aim);

    cursor.sent = time;
    if (cursor.tags) mid_life_.insert(time);
    if (cursor.next < cursor.points.size()) {
      const Micros next = cursor.points[cursor.next].time;
      due_.emplace(cursor.tags && next - time > kLongestStep ? time + kFillerStep : next, index);
    }
    return cursor.tags.has_value();
  }

  void SendSpawn(Cursor& cursor, const LifePoint& point) {
    cursor.tags = point.tags;
    cursor.body = point.body;
    v1::ClientMessage message;
    const EntityInfo info{.name = cursor.entity->name,
                          .tags = cursor.entity->tag_sets[point.tags],
                          .height = If(point.body.height > 0, point.body.height),
                          .origin_share = point.body.origin_share,
                          .eye_height = If(point.body.eye_height > 0, point.body.eye_height)};
    EncodeInfo(cursor.entity->id, info, Axes::kUnity, *message.mutable_spawn());
    message.mutable_spawn()->set_time_us(point.time.count());
    send_(message);
  }

  using Due = std::pair<Micros, size_t>;  // a time, and an index into `cursors_`

  const Match& match_;
  const std::function<void(const v1::ClientMessage&)>& send_;
  std::vector<Cursor> cursors_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> due_;
  std::multiset<Micros> mid_life_;  // `sent` of each present entity
  size_t next_event_ = 0;
  v1::ClientMessage snapshot_;
};

}  // namespace

void PlayMatch(const Match& match, Axes axes,
               const std::function<void(const v1::ClientMessage&)>& send) {
  if (match.level) send(LevelMessage(*match.level, axes));
  MatchPlayer(match, axes, send).Play();
}

}  // namespace camdirector
