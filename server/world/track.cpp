#include "world/track.h"

#include <algorithm>
#include <utility>

#include "math/rotation.h"
#include "math/state_archive.h"

namespace camdirector {

Pose Track::Sample::pose() const { return {position, glm::normalize(Quat(rotation))}; }

void Track::Append(Micros time, const Pose& pose, bool teleported, Micros at_rest_until,
                   const Doubts& doubts) {
  Sample next{.time = time,
              .position = pose.position,
              .rotation = glm::quat(pose.rotation),
              .true_teleports = 0,
              .steadied = doubts.steadied.has_value(),
              .guessed_rotation = doubts.guessed_rotation};
  if (doubts.steadied && (steadied_.empty() || steadied_.rbegin()->second != *doubts.steadied))
    steadied_[time] = *doubts.steadied;
  at_rest_until = std::max(at_rest_until, last_time_);
  last_time_ = time;
  if (samples_.empty()) {
    samples_.push_back(next);
    return;
  }
  Sample last = samples_.back();
  next.true_teleports = last.true_teleports + (teleported ? 1 : 0);
  if (last.time == time) {
    samples_.back() = next;
    return;
  }
  if (!teleported) {
    if (next.position == last.position && next.rotation == last.rotation) return;
    if (last.time < at_rest_until) {
      last.time = std::min(at_rest_until, time - Micros(1));
      if (last.time > samples_.back().time) samples_.push_back(last);
    }
  }
  samples_.push_back(next);
}

void Track::Refute(Between range) {
  constexpr Micros kOldest{(1U << kRefutedBits) - 1};
  constexpr uint32_t kMostFalseTeleports = (1U << kFalseTeleportBits) - 1;
  auto sample = samples_.end() - 1;
  while (sample != samples_.begin() && sample->time > range.after) --sample;
  const uint32_t true_teleports = sample->true_teleports;
  if (++sample == samples_.end() || last_time_ - sample->time > kOldest) return;
  for (; sample != samples_.end(); ++sample) {
    const uint32_t undone = std::exchange(sample->true_teleports, true_teleports) - true_teleports;
    if (sample->time >= std::min(range.before, samples_.back().time) || sample->refuted_after != 0)
      continue;
    sample->refuted_after = static_cast<uint32_t>((last_time_ - sample->time).count());
    sample->false_teleports = std::min(undone, kMostFalseTeleports);
  }
}

Track::Place Track::Find(Micros time) const {
  if (const auto next = FindSoonAfter(found_, time)) return *next;
  // Most games send at an even rate, and each step of a binary search would miss the cache.
  const Micros first = samples_.front().time;
  const Micros last = samples_.back().time;
  if (time > first && time < last) {
    const double share = Seconds(time - first) / (last - first);
    const auto guess = static_cast<size_t>(share * static_cast<double>(samples_.size() - 1));
    if (const auto near = FindSoonAfter(guess - (guess > 0 ? 1 : 0), time)) return *near;
  }
  auto sample = std::ranges::upper_bound(samples_, time, {}, &Sample::time);
  if (sample != samples_.begin()) --sample;
  found_ = sample - samples_.begin();
  return sample;
}

std::optional<Track::Place> Track::FindSoonAfter(size_t index, Micros time) const {
  auto sample = samples_.begin() + static_cast<std::ptrdiff_t>(index);
  for (int tries = 0; tries < 3 && sample->time <= time; ++tries, ++index) {
    const auto before = sample++;
    if (sample != samples_.end() && sample->time <= time) continue;
    found_ = index;
    return before;
  }
  return std::nullopt;
}

Track::Bracket Track::Around(Micros time, Micros known) const {
  auto before = Find(time);
  auto after = std::next(before);
  while (before->RefutedBy(known)) --before;
  while (after != samples_.end() && after->RefutedBy(known)) ++after;
  if (before->time >= time || after == samples_.end() || after->stretch() != before->stretch())
    return {*before, nullptr, 0};
  return {*before, &*after, Seconds(time - before->time) / (after->time - before->time)};
}

const Vec3& Track::MendedPosition(const Sample& sample) const {
  return sample.steadied != 0 ? std::prev(steadied_.upper_bound(sample.time))->second
                              : sample.position;
}

Pose Track::MendedPose(const Sample& sample) const {
  return {MendedPosition(sample), sample.pose().rotation};
}

TrackPoint Track::At(Micros time, Micros known) const {
  const auto [before, after, share] = Around(time, known);
  return {after != nullptr ? Interpolate(MendedPose(before), MendedPose(*after), share)
                           : MendedPose(before),
          before.stretch(), before.guessed_rotation != 0};
}

TrackPoint Track::AsSent(Micros time) const {
  const auto [before, after, share] = Around(time, Micros::min());
  return {after != nullptr ? Interpolate(before.pose(), after->pose(), share) : before.pose(),
          before.stretch(), before.guessed_rotation != 0};
}

void Track::PositionAt(Micros time, Micros known, TrackPoint& point) const {
  const auto [before, after, share] = Around(time, known);
  point.pose.position = MendedPosition(before);
  if (after != nullptr)
    point.pose.position += (MendedPosition(*after) - point.pose.position) * share;
  point.stretch = before.stretch();
}

Track::Place Track::FirstFrom(uint32_t stretch, Micros known) const {
  // A jump that is not yet known to be false is the last thing before `known`, so this is sorted.
  return std::ranges::partition_point(samples_, [&](const Sample& sample) {
    return sample.time <= known &&
           (sample.RefutedBy(known) ? sample.true_teleports : sample.stretch()) < stretch;
  });
}

Pose Track::Within(uint32_t stretch, Micros time, Micros known) const {
  const TrackPoint point = At(time, known);
  if (point.stretch == stretch) return point.pose;
  const auto first = FirstFrom(stretch, known);
  const auto end = FirstFrom(stretch + 1, known);
  if (first == end) return point.pose;
  return At(std::clamp(time, first->time, std::prev(end)->time), known).pose;
}

Micros Track::EndOf(uint32_t stretch, Micros known) const {
  const auto next = FirstFrom(stretch + 1, known);
  return next != samples_.end() && next->time <= known ? next->time : Micros::max();
}

void Track::ForgetBefore(Micros time) {
  auto kept = samples_.begin();
  for (auto sample = kept; sample != samples_.end() && sample->time <= time; ++sample) {
    if (sample->refuted_after == 0) kept = sample;
  }
  found_ -= std::min<size_t>(found_, kept - samples_.begin());
  samples_.erase(samples_.begin(), kept);
  while (steadied_.size() > 1 && std::next(steadied_.begin())->first <= samples_.front().time)
    steadied_.erase(steadied_.begin());
}

void Track::Sample::SaveOrRestore(StateArchive& state) {
  std::array<uint32_t, 4> fields{refuted_after, false_teleports, steadied, guessed_rotation};
  state(time, position, rotation, true_teleports, fields);
  refuted_after = fields[0];
  false_teleports = fields[1];
  steadied = fields[2];
  guessed_rotation = fields[3];
}

void Track::SaveOrRestore(StateArchive& state, Micros from) {
  if (state.restoring()) {
    state(samples_, steadied_, last_time_);
    const auto is_sound = [&](const Sample& sample) {
      return std::chrono::abs(std::max(sample.time, -Micros::max())) <= kMaxGameTime &&
             (sample.steadied == 0 || steadied_.upper_bound(sample.time) != steadied_.begin());
    };
    state.Require(!samples_.empty() && samples_.front().refuted_after == 0 &&
                  samples_.back().refuted_after == 0 && samples_.back().time <= last_time_ &&
                  std::ranges::is_sorted(samples_, {}, &Sample::time) &&
                  std::ranges::all_of(samples_, is_sound));
    return;
  }
  auto first = Find(from);
  while (first->refuted_after != 0) --first;
  auto first_steadied = steadied_.upper_bound(first->time);
  if (first_steadied != steadied_.begin()) --first_steadied;
  std::vector samples(first, samples_.cend());
  std::map steadied(first_steadied, steadied_.end());
  state(samples, steadied, last_time_);
}

}  // namespace camdirector
