#pragma once

#include <cstdint>
#include <deque>
#include <glm/ext/quaternion_float.hpp>
#include <map>
#include <optional>

#include "math/game_time.h"
#include "math/vector.h"

namespace camdirector {

class StateArchive;

struct TrackPoint {
  Pose pose;
  uint32_t stretch = 0;  // changes at a teleport; nothing is interpolated between two stretches
  bool guessed_rotation = false;  // it only faces the way the entity moves
};

/// What is in doubt about a pose as it is added to a track.
struct Doubts {
  std::optional<Vec3> steadied;  // the position without its noise
  bool guessed_rotation = false;
};

/// The time between two samples, without either end.
struct Between {
  Micros after;
  Micros before;
};

/// One entity's poses over time. Time at rest takes no room.
///
/// It keeps each pose as it was sent, and notes beside it what `MotionMender` has found wrong.
/// Cameras read it mended, but only as far as the samples up to the time `known` reveal. So a
/// picture does not depend on how much further the game's data has come.
class Track {
 public:
  static constexpr size_t kBytesPerSample = 56;

  /// `time` is no earlier than `last_time()`; the same time replaces that sample. The entity is
  /// known not to have left its last pose before `at_rest_until`.
  void Append(Micros time, const Pose& pose, bool teleported, Micros at_rest_until,
              const Doubts& doubts = {});

  /// Says that the newest sample has shown those in a range to be stale or false, with any teleport
  /// among them. One that is over a second old stays.
  void Refute(Between range);

  /// Interpolated, and held beyond either end. The track is not empty.
  TrackPoint At(Micros time, Micros known = Micros::max()) const;

  /// As `At`, with nothing mended.
  TrackPoint AsSent(Micros time) const;

  /// As `At`, and quicker, but it leaves the rotation alone.
  void PositionAt(Micros time, Micros known, TrackPoint& point) const;

  /// As `At`, but held at the ends of one stretch. `time` is no later than `known`.
  Pose Within(uint32_t stretch, Micros time, Micros known = Micros::max()) const;

  /// The time of the teleport that ends a stretch, or the greatest time if none has by `known`.
  Micros EndOf(uint32_t stretch, Micros known) const;

  /// Drops the samples that no time from `time` on needs.
  void ForgetBefore(Micros time);

  /// Saves only what `ForgetBefore(from)` would leave. It restores into an empty track.
  void SaveOrRestore(StateArchive& state, Micros from);

  /// Before the second sample: numbers the stretches from `stretch` on.
  void CountFrom(uint32_t stretch) { samples_.front().true_teleports = stretch; }

  bool empty() const { return samples_.empty(); }
  size_t size() const { return samples_.size(); }
  size_t bytes() const { return size() * kBytesPerSample + steadied_.size() * kBytesPerSteadied; }
  Micros last_time() const { return last_time_; }
  Pose last_pose() const { return samples_.back().pose(); }
  const Vec3& last_position() const { return samples_.back().position; }

  /// Starts to fetch the samples that the next tick reads. With hundreds of sessions on a thread,
  /// none is still in the cache, and many fetches at once take little longer than one.
  void Prefetch() const {
    auto sample = samples_.begin() + static_cast<std::ptrdiff_t>(found_);
    for (int i = 0; i < 3 && sample != samples_.end(); ++i) __builtin_prefetch(&*sample++);
  }

 private:
  static constexpr size_t kBytesPerSteadied = 64;
  static constexpr unsigned kRefutedBits = 20;
  static constexpr unsigned kFalseTeleportBits = 10;

  struct Sample {
    Micros time;
    Vec3 position;
    glm::quat rotation;  // floats resolve 0.00001 degrees
    uint32_t true_teleports;
    uint32_t refuted_after : kRefutedBits = 0;          // microseconds after `time`; 0 if it stands
    uint32_t false_teleports : kFalseTeleportBits = 0;  // count until it is known to be refuted
    uint32_t steadied : 1 = 0;  // cameras take its position from `steadied_`
    uint32_t guessed_rotation : 1 = 0;

    void SaveOrRestore(StateArchive& state);
    Pose pose() const;
    uint32_t stretch() const { return true_teleports + false_teleports; }
    bool RefutedBy(Micros known) const {
      return refuted_after != 0 && time + Micros(refuted_after) <= known;
    }
  };
  static_assert(sizeof(Sample) == kBytesPerSample);

  /// The samples round a time. `after` is null where `before` holds.
  struct Bracket {
    const Sample& before;
    const Sample* after;
    double share;
  };

  Bracket Around(Micros time, Micros known) const;
  const Vec3& MendedPosition(const Sample& sample) const;
  Pose MendedPose(const Sample& sample) const;

  using Place = std::deque<Sample>::const_iterator;

  /// The last sample at or before a time, or else the first.
  Place Find(Micros time) const;

  /// The same, if it is the one at `index` or one of the next two.
  std::optional<Place> FindSoonAfter(size_t index, Micros time) const;

  /// The first sample that is in that stretch or a later one, or is after `known`.
  Place FirstFrom(uint32_t stretch, Micros known) const;

  std::deque<Sample> samples_;        // the first is never refuted, and nor is the last
  std::map<Micros, Vec3> steadied_;   // each holds from its time on
  mutable size_t found_ = 0;          // the index of the last `Find`; ticks read on from there
  Micros last_time_ = Micros::min();  // later than the last sample if its pose was repeated
};

}  // namespace camdirector
