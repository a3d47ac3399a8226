#pragma once

#include <cstdint>
#include <deque>
#include <glm/ext/quaternion_float.hpp>
#include <optional>

#include "math/game_time.h"
#include "math/vector.h"

namespace camdirector {

struct TrackPoint {
  Pose pose;
  uint32_t stretch = 0;  // counts teleports; nothing is interpolated between two stretches
};

/// One entity's poses over time. Time at rest takes no room.
class Track {
 public:
  static constexpr size_t kBytesPerSample = 56;

  /// `time` is no earlier than `last_time()`; the same time replaces that sample. The entity is
  /// known not to have left its last pose before `at_rest_until`.
  void Append(Micros time, const Pose& pose, bool teleported, Micros at_rest_until);

  /// Interpolated, and held beyond either end. The track is not empty.
  TrackPoint At(Micros time) const;

  /// As `At`, and quicker, but it leaves the rotation alone.
  void PositionAt(Micros time, TrackPoint& point) const;

  /// As `At`, but held at the ends of one stretch.
  Pose Within(uint32_t stretch, Micros time) const;

  /// The time of the teleport that ends a stretch, or the greatest time if none has.
  Micros EndOf(uint32_t stretch) const;

  /// Drops the samples that no time from `time` on needs.
  void ForgetBefore(Micros time);

  bool empty() const { return samples_.empty(); }
  size_t size() const { return samples_.size(); }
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
  struct Sample {
    Micros time;
    Vec3 position;
    glm::quat rotation;  // floats resolve 0.00001 degrees
    uint32_t stretch;

    Pose pose() const;
  };
  static_assert(sizeof(Sample) == kBytesPerSample);

  /// The samples round a time. `after` is null where `before` holds.
  struct Bracket {
    const Sample& before;
    const Sample* after;
    double share;
  };

  Bracket Around(Micros time) const;

  using Place = std::deque<Sample>::const_iterator;

  /// The last sample at or before a time, or else the first.
  Place Find(Micros time) const;

  /// The same, if it is the one at `index` or one of the next two.
  std::optional<Place> FindSoonAfter(size_t index, Micros time) const;

  std::deque<Sample> samples_;
  mutable size_t found_ = 0;          // the index of the last `Find`; ticks read on from there
  Micros last_time_ = Micros::min();  // later than the last sample if its pose was repeated
};

}  // namespace camdirector
