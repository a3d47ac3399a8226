#include "world/track.h"

#include <algorithm>

#include "math/rotation.h"

namespace camdirector {

Pose Track::Sample::pose() const { return {position, glm::normalize(Quat(rotation))}; }

void Track::Append(Micros time, const Pose& pose, bool teleported, Micros at_rest_until) {
  Sample next{time, pose.position, glm::quat(pose.rotation), 0};
  at_rest_until = std::max(at_rest_until, last_time_);
  last_time_ = time;
  if (samples_.empty()) {
    samples_.push_back(next);
    return;
  }
  Sample last = samples_.back();
  next.stretch = last.stretch + (teleported ? 1 : 0);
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

Track::Bracket Track::Around(Micros time) const {
  const auto before = Find(time);
  const auto after = std::next(before);
  if (before->time >= time || after == samples_.end() || after->stretch != before->stretch)
    return {*before, nullptr, 0};
  return {*before, &*after, Seconds(time - before->time) / (after->time - before->time)};
}

TrackPoint Track::At(Micros time) const {
  const auto [before, after, share] = Around(time);
  return {after != nullptr ? Interpolate(before.pose(), after->pose(), share) : before.pose(),
          before.stretch};
}

void Track::PositionAt(Micros time, TrackPoint& point) const {
  const auto [before, after, share] = Around(time);
  point.pose.position = before.position;
  if (after != nullptr) point.pose.position += (after->position - before.position) * share;
  point.stretch = before.stretch;
}

Pose Track::Within(uint32_t stretch, Micros time) const {
  if (samples_.front().stretch == stretch && samples_.back().stretch == stretch)
    return At(time).pose;
  const auto samples = std::ranges::equal_range(samples_, stretch, {}, &Sample::stretch);
  if (samples.empty()) return At(time).pose;
  return At(std::clamp(time, samples.front().time, samples.back().time)).pose;
}

Micros Track::EndOf(uint32_t stretch) const {
  const auto next = std::ranges::upper_bound(samples_, stretch, {}, &Sample::stretch);
  return next != samples_.end() ? next->time : Micros::max();
}

void Track::ForgetBefore(Micros time) {
  while (samples_.size() > 1 && samples_[1].time <= time) {
    samples_.pop_front();
    found_ -= found_ > 0 ? 1 : 0;
  }
}

}  // namespace camdirector
