#pragma once

#include "cluster/log_writer.h"
#include "host/senders/participants.h"
#include "host/ticks/public_delay.h"
#include "host/ticks/tick_sink.h"

namespace camdirector {

/// A session as its last owner left it, rebuilt from the log in NATS. A new `Owner` gets one from
/// `TakeOver`, and goes on from it.
struct Takeover {
  Inheritance inheritance;
  std::unique_ptr<LiveSession> live;  // null if there is none to go on with
  std::vector<Participant> away;      // the publishers and peers who may return
  std::optional<Step> last_shown;     // the last step that the last owner aired
  PublicDelay held;                   // what spectators have not yet been shown

  /// The ticks of the log's last chapter, to be aired again: NATS may have stored that chapter and
  /// still lost its ticks on their way to other nodes.
  ByTier<std::vector<TickOutput>> doubtful;
};

/// Shuts earlier owners out of a session's stream, and runs its log again from the oldest keyframe.
/// A log that is of no use is deleted. It waits for NATS, and throws `NatsError`, or a `Refusal` if
/// this node cannot have the session.
Takeover TakeOver(const Node& node, const Lease& lease);

}  // namespace camdirector
