#include "pose_track.h"

#include <algorithm>
#include <cmath>

namespace camdirector::client {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr size_t kMostFrames = 1024;
constexpr double kMostExtrapolation = 0.1;  // s
constexpr uint64_t kTurnPatience = 120;     // ticks to wait for an echo
constexpr GameTime kEpochSlack = std::chrono::milliseconds(250);

void Shift(Frame& frame, const Vec3& offset) {
  frame.pose.position = frame.pose.position + offset;
  frame.pivot = frame.pivot + offset;
  frame.origin = frame.origin + offset;
  if (frame.anchor) frame.anchor->position = frame.anchor->position + offset;
}

GameTime Between(GameTime from, GameTime to, double share) {
  return from + std::chrono::round<GameTime>(Seconds(to - from) * share);
}

/// Sets the pose and times of `frame` to a mix of two others.
void Mix(const Frame& from, const Frame& to, double share, Frame& frame) {
  frame.time = Between(from.time, to.time, share);
  frame.exact_tick = std::lerp(from.exact_tick, to.exact_tick, share);
  if (frame.replay && from.replay && to.replay)
    frame.replay->time =
        std::min(Between(from.replay->time, to.replay->time, share), to.replay->to);
  frame.pose.position = Lerp(from.pose.position, to.pose.position, share);
  frame.pose.rotation = Slerp(from.pose.rotation, to.pose.rotation, share);
  frame.pivot = Lerp(from.pivot, to.pivot, share);
  if (from.pose.lens.orthographic == to.pose.lens.orthographic && share <= 1) {
    for (const auto part : {&Lens::fov, &Lens::ortho_size, &Lens::focus_distance}) {
      frame.pose.lens.*part = std::lerp(from.pose.lens.*part, to.pose.lens.*part, share);
    }
  }
  if (frame.anchor && from.anchor && to.anchor && from.anchor->entity == to.anchor->entity) {
    // As the camera sees it: a straight line in the world would leave a panning camera's aim.
    const auto seen = [](const Frame& in) {
      const auto [x, y, z, w] = in.pose.rotation;
      return Quat{-x, -y, -z, w} * (in.anchor->position - in.pose.position);
    };
    frame.anchor->position =
        frame.pose.position + frame.pose.rotation * Lerp(seen(from), seen(to), share);
  }
}

}  // namespace

const Frame& PoseTrack::Add(const v1::Frame& message, Axes axes, uint64_t lag, uint64_t data_run) {
  Frame frame = FromMessage(message, axes);
  if (!frames_.empty()) {
    const bool other_session = frame.tick <= newest_.tick || frame.epoch < newest_.epoch ||
                               (frame.epoch == newest_.epoch && frame.time < newest_.time) ||
                               axes != newest_.pose.axes;
    frame.cut = frame.cut || other_session || restarts_ || frame.shot != newest_.shot ||
                frame.epoch != newest_.epoch;
    if (other_session) {
      frames_.clear();
      turns_.clear();
    }
  }
  restarts_ = false;
  if (frame.cut) ++shots_;
  if (frames_.empty() || frame.time != newest_.time || frame.epoch != newest_.epoch) {
    still_since_ = frame.tick;
  }
  newest_ = frame;

  Kept kept{.frame = std::move(frame), .shot = shots_, .data_run = data_run};
  if (message.has_origin()) kept.origin = Origin::Of(message.origin());
  Shift(kept.frame, kept.origin.offset * -1);
  if (message.has_turn_range()) {
    kept.pitch_range = {message.turn_range().min_pitch(), message.turn_range().max_pitch()};
  }
  if (frames_.size() == kMostFrames) frames_.pop_front();
  frames_.push_back(std::move(kept));

  for (PendingTurn& turn : turns_) {
    // The high half of a number tells this client's input from another operator's.
    const uint64_t echo = message.input_number();
    const bool echoed = echo >> 32U == turn.number >> 32U && echo >= turn.number;
    if (echoed && !turn.echoed_at_tick) turn.echoed_at_tick = newest_.tick;
  }
  std::erase_if(turns_, [&](const PendingTurn& turn) {
    return turn.echoed_at_tick.value_or(turn.sent_at_tick) + kTurnPatience + lag < newest_.tick;
  });
  return newest_;
}

void PoseTrack::AddTurn(uint64_t number, double yaw, double pitch) {
  if (frames_.empty() || !std::isfinite(yaw + pitch) || turns_.size() >= kMostFrames * 4) return;
  turns_.push_back({number, yaw, pitch, newest_.tick});
}

Frame PoseTrack::Turned(const Kept& kept) const {
  Frame frame = kept.frame;
  if (!kept.pitch_range || turns_.empty()) return frame;
  Pose& pose = frame.pose;
  const Vec3 up = WorldDirections(pose.axes).up;
  const Directions camera = DirectionsOf(pose);
  const double pitch =
      -std::asin(std::clamp(Dot(camera.forward, up), -1.0, 1.0)) / kRadiansPerDegree;
  double new_pitch = pitch;
  double yaw = 0;
  for (const PendingTurn& turn : turns_) {
    if (turn.echoed_at_tick && *turn.echoed_at_tick <= frame.tick) continue;
    yaw += turn.yaw;
    if (turn.pitch == 0) continue;
    new_pitch =
        std::clamp(new_pitch + turn.pitch, kept.pitch_range->first, kept.pitch_range->second);
  }
  const Quat change = Turn(up, yaw, pose.axes) * Turn(camera.right, new_pitch - pitch, pose.axes);
  pose.rotation = change * pose.rotation;
  pose.position = frame.pivot + change * (pose.position - frame.pivot);
  return frame;
}

bool PoseTrack::StandsStillAt(GameTime time) const {
  return newest_.state != FrameState::kLive && time >= newest_.time;
}

Sampled PoseTrack::AtTime(GameTime time) {
  const auto [first, end] = EpochFor(time);
  Sampled sample =
      Around(first, end, [&](const Kept& kept) { return Seconds(kept.frame.time - time).count(); });
  if (sample.method != Sampled::Method::kHeld) sample.time = time;
  return sample;
}

Sampled PoseTrack::AtTick(double tick, double tick_rate) {
  return Around(0, frames_.size(), [&](const Kept& kept) {
    return (static_cast<double>(kept.frame.tick) - tick) / tick_rate;
  });
}

double PoseTrack::HeldBackInReplay(double tick, double interval) const {
  const auto tick_of = [](const Kept& kept) { return static_cast<double>(kept.frame.tick); };
  const auto next = std::ranges::upper_bound(frames_, tick, {}, tick_of);
  if (next == frames_.begin()) return tick;
  const Kept& now = *(next - 1);
  const double speed = now.frame.replay ? now.frame.replay->speed : 1;
  if (speed == 0 || speed >= 1) return tick;
  const double wanted = tick - interval * (1 / speed - 1);
  auto first = next - 1;
  while (tick_of(*first) > wanted && first != frames_.begin() && (first - 1)->frame.replay &&
         (first - 1)->data_run == now.data_run)
    --first;
  return std::max(wanted, tick_of(*first));
}

/// The newest epoch, unless the time fits only the one before.
std::pair<size_t, size_t> PoseTrack::EpochFor(GameTime time) const {
  const auto start_of = [&](uint32_t epoch) -> size_t {
    const auto epoch_of = [](const Kept& kept) { return kept.frame.epoch; };
    return std::ranges::lower_bound(frames_, epoch, {}, epoch_of) - frames_.begin();
  };
  const auto distance = [&](size_t first, size_t end) {
    return std::max(
        {frames_[first].frame.time - time, time - frames_[end - 1].frame.time, GameTime(0)});
  };
  const size_t newest = start_of(newest_.epoch);
  if (newest > 0 && distance(newest, frames_.size()) > kEpochSlack) {
    const size_t before = start_of(frames_[newest - 1].frame.epoch);
    if (distance(before, newest) <= kEpochSlack) return {before, newest};
  }
  return {newest, frames_.size()};
}

template <typename Place>
Sampled PoseTrack::Around(size_t first, size_t end, const Place& place) {
  const auto begin = frames_.begin() + static_cast<std::ptrdiff_t>(first);
  const auto stop = frames_.begin() + static_cast<std::ptrdiff_t>(end);
  const auto next = std::ranges::upper_bound(begin, stop, 0.0, {}, place);
  const auto at = next == begin ? begin : next - 1;

  Sampled sample{Turned(*at)};
  sampled_data_run_ = at->data_run;
  sample.margin = std::chrono::round<GameTime>(Seconds(place(*(stop - 1))));
  const auto mix = [&](const Kept& from, const Kept& to, double offset) {
    const double share = (offset - place(from)) / (place(to) - place(from));
    Mix(Turned(from), Turned(to), share, sample);
  };
  const double late = -place(*at);  // s past the frame before
  if (late == 0) {
    sample.method = Sampled::Method::kInterpolated;
  } else if (late > 0 && next != stop && next->shot == at->shot) {
    mix(*at, *next, 0);
    sample.method = Sampled::Method::kInterpolated;
  } else if (late > 0 && at != begin && (at - 1)->shot == at->shot &&
             at->frame.state == FrameState::kLive && place(*(at - 1)) < place(*at)) {
    // Past the newest frame, or past the last of a shot: never towards the next shot.
    mix(*(at - 1), *at, std::min(0.0, kMostExtrapolation - late));
    if (late <= kMostExtrapolation) sample.method = Sampled::Method::kExtrapolated;
  }

  const bool same_epoch = next != stop && next->frame.epoch == at->frame.epoch;
  Shift(sample, Origin::Between(at->origin, (same_epoch ? next : at)->origin,
                                std::max(sample.time, at->frame.time)));
  sample.cut = std::exchange(sampled_shot_, at->shot).value_or(at->shot) != at->shot;
  return sample;
}

}  // namespace camdirector::client
