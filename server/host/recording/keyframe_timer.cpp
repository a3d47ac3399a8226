#include "host/recording/keyframe_timer.h"

#include "host/ticks/live_session.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

/// The time between keyframes, in game time or real time, whichever passes first.
constexpr std::chrono::seconds kInterval{5};

}  // namespace

KeyframeTimer::Due KeyframeTimer::Check(const LiveSession& live, WallTime now) {
  const Session& session = live.session();
  // A keyframe cannot hold a half-uploaded level, so it waits longer while an upload is under way.
  const auto interval = kInterval * (session.intake().upload_bytes() > 0 ? 6 : 1);
  const Micros time = session.timeline().newest().latest;
  if (now < last_ + interval && std::chrono::abs(time - game_time_) < interval) return {};
  Due due{KeyframeOf(session), live.SaveShow()};
  if (!due.keyframe && !due.show) return due;
  last_ = now;
  game_time_ = time;
  return due;
}

}  // namespace camdirector
