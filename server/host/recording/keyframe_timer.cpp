#include "host/recording/keyframe_timer.h"

#include "session/keyframe.h"

namespace camdirector {
namespace {

/// The time between keyframes, in game time or real time, whichever passes first.
constexpr std::chrono::seconds kInterval{5};

}  // namespace

std::optional<v1::Keyframe> KeyframeTimer::Due(const Session& session, WallTime now) {
  // A keyframe cannot hold a half-uploaded level, so it waits longer while an upload is under way.
  const auto interval = kInterval * (session.intake().upload_bytes() > 0 ? 6 : 1);
  const Micros time = session.timeline().newest().latest;
  if (now < last_ + interval && std::chrono::abs(time - game_time_) < interval) return std::nullopt;
  std::optional<v1::Keyframe> keyframe = KeyframeOf(session);
  if (!keyframe) return std::nullopt;
  last_ = now;
  game_time_ = time;
  return keyframe;
}

}  // namespace camdirector
