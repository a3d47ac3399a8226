#include "rigs/steering.h"

#include <algorithm>
#include <utility>

#include "math/damping.h"

namespace camdirector {
namespace {

constexpr Micros kInputLapse = std::chrono::milliseconds(250);

}  // namespace

void SteeringLatch::Put(const Steering& input) {
  const Steering unused = held_;
  held_ = input;
  age_ = Micros(0);
  if (!input.yaw) {
    held_.yaw = unused.yaw;
    held_.turn.yaw += unused.turn.yaw;
  }
  if (!input.pitch) {
    held_.pitch = unused.pitch;
    held_.turn.pitch += unused.turn.pitch;
  }
}

Steering SteeringLatch::Take(Seconds tick_length) {
  if (age_ >= kInputLapse) return {.number = held_.number};
  age_ += std::chrono::ceil<Micros>(tick_length);
  const Steering input = held_;
  held_.turn = {};
  held_.yaw.reset();
  held_.pitch.reset();
  return input;
}

void SteeredAngles::Retune(YawPitch before, YawPitch after) {
  if (after.yaw != before.yaw) WantYaw(after.yaw);
  if (after.pitch != before.pitch) wanted_.pitch = after.pitch;
}

YawPitch SteeredAngles::Update(const Steering& input, const Feel& feel, Seconds elapsed,
                               bool fresh) {
  const auto in_range = [&](double pitch) {
    return std::clamp(pitch, feel.pitch_range.min, feel.pitch_range.max);
  };
  if (input.yaw) WantYaw(*input.yaw);
  if (input.pitch) wanted_.pitch = *input.pitch;

  if (feel.yaw_range) {
    // A heading that was set, or that was reached before there was a limit, may be whole turns off.
    current_.yaw = feel.yaw_range->Unwrap(current_.yaw);
    wanted_.yaw = feel.yaw_range->Unwrap(wanted_.yaw);
  }

  // Mouse turns skip the easing, because the client has already shown them.
  const auto limited = [&](double yaw) {
    return feel.yaw_range ? std::clamp(yaw, feel.yaw_range->min, feel.yaw_range->max) : yaw;
  };
  wanted_.yaw += input.turn.yaw;
  if (input.turn.yaw != 0) current_.yaw = limited(current_.yaw + input.turn.yaw);
  if (input.turn.pitch != 0) current_.pitch = in_range(current_.pitch + input.turn.pitch);

  const double full_stick = feel.turn_rate * elapsed.count();
  wanted_.yaw = limited(wanted_.yaw + input.look_x * full_stick);
  wanted_.pitch = in_range(wanted_.pitch + input.turn.pitch - input.look_y * full_stick);

  const Seconds half_life = fresh ? Seconds(0) : feel.half_life;
  current_ = {Ease(current_.yaw, wanted_.yaw, half_life, elapsed),
              Ease(current_.pitch, wanted_.pitch, half_life, elapsed)};
  return current_;
}

}  // namespace camdirector
