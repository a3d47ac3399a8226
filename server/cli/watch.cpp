#include "camdirector/spectator.h"
#include "cli/client_support.h"
#include "cli/load.h"
#include "cli/terminal.h"
#include "formats/pose_table.h"
#include "net/token.h"
#include "session/session.h"

namespace camdirector {
namespace {

using Clock = std::chrono::steady_clock;
using Role = client::Spectator::Role;

constexpr std::chrono::milliseconds kPollInterval{4};

bool ReadsSegments(const WatchFlags& flags) {
  return flags.client.server.starts_with("http://") || flags.client.server.starts_with("https://");
}

Role RoleOf(const WatchFlags& flags) {
  if (flags.role.empty() && ReadsSegments(flags)) return Role::kSpectator;
  const v1::Role role =
      flags.role.empty() ? ClaimedRole(flags.client.token) : RoleNamed(flags.role);
  if (role == v1::ROLE_CREW) return Role::kCrew;
  return role == v1::ROLE_OPERATOR ? Role::kOperator : Role::kSpectator;
}

/// Prints a row for each step of game time, and says on standard error when time stands still.
class PosePrinter {
 public:
  void Take(const client::Frame& frame) {
    if (last_tick_ && frame.tick / kTicksOfAnOwner > *last_tick_ / kTicksOfAnOwner) {
      Say("another server has taken the session over");
    } else if (last_tick_ && frame.tick > *last_tick_ + 1) {
      Warn(fmt::format("{} poses were skipped", frame.tick - *last_tick_ - 1));
    }
    last_tick_ = frame.tick;
    if (std::exchange(state_, frame.state) != frame.state) {
      const char* still = frame.state == client::FrameState::kPaused ? "paused" : "stale";
      Say(frame.state == client::FrameState::kLive ? "live" : still);
    }
    cut_ = cut_ || frame.cut;
    if (frame.state != client::FrameState::kLive) return;

    const auto& [p, q, lens, axes] = frame.pose;
    Print(FormatPose({.time = frame.time,
                      .pose = {{p.x, p.y, p.z}, Quat(q.w, q.x, q.y, q.z)},
                      .orthographic = lens.orthographic,
                      .extent = lens.orthographic ? lens.ortho_size : lens.fov,
                      .cut = std::exchange(cut_, false),
                      .subject = frame.subject_name}));
  }

 private:
  std::optional<uint64_t> last_tick_;
  client::FrameState state_ = client::FrameState::kLive;
  bool cut_ = false;
};

}  // namespace

int Watch(const WatchFlags& flags) {
  StopSignal stop;
  client::Options options = OptionsOf(flags.client, AxesNamed(flags.axes));
  if (ReadsSegments(flags)) options.segments = options.server;
  client::Spectator spectator(options, RoleOf(flags));
  spectator.Subscribe(flags.feed);
  LinkReporter reporter;
  PosePrinter printer;
  bool subscribed = false;
  Clock::time_point last_pose = Clock::now();
  Print(kPoseHeader);
  while (true) {
    const client::LinkStatus status = spectator.status();
    const client::Updates updates = spectator.Poll();
    for (const client::Frame& frame : updates.frames) printer.Take(frame);
    FlushOutput();
    reporter.Update(status);
    CheckReplies(updates.replies);
    if (status.state == client::LinkState::kEnded) return 0;
    if (!subscribed && spectator.Flush({})) {
      subscribed = true;
      Say(fmt::format("waiting for feed {} of session {}", flags.feed, flags.client.session));
    }
    if (!updates.frames.empty()) last_pose = Clock::now();
    if (flags.timeout && Clock::now() - last_pose > Seconds(*flags.timeout)) {
      throw std::runtime_error(fmt::format("no pose of session {} came in {} s{}{}",
                                           flags.client.session, *flags.timeout,
                                           status.reason.empty() ? "" : ": ", status.reason));
    }
    if (stop.Wait(updates.frames.empty() ? kPollInterval : Seconds(0))) return 1;
  }
}

}  // namespace camdirector
