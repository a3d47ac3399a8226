#pragma once

#include "camdirector/v1/recording.pb.h"
#include "session/session.h"

namespace camdirector {

// Writes a session's state as log entries from which a new session can start. Recordings and a
// cluster's `Journal` store such keyframes. The host also builds its ordinary log entries here.

/// The session's keyframe, or empty before the newest epoch's first snapshot and after the end. The
/// level is large, so it is left out: `LevelToKeep` gives it.
std::optional<v1::Keyframe> KeyframeOf(const Session& session);

PlacedLevel LevelToKeep(const Session& session);

/// A level as one message in Unity's axes. It has no triangles if there is no level.
v1::SetLevel MessageOf(const PlacedLevel& placed);

/// The entries that bring a new session to the keyframe's state. That session must be made with the
/// keyframe's config, speed and epoch.
std::vector<v1::LogEntry> EntriesOf(const v1::Keyframe& keyframe, v1::SetLevel level);

/// The sender of entries that belong to the game and to none of its real senders. No host gives
/// this id to a client.
inline constexpr SenderId kStandIn = UINT32_MAX;

v1::LogEntry JoinEntry(SenderId id, v1::Role role, Axes axes, bool flags_teleports = true);
v1::LogEntry LeaveEntry(SenderId id, bool may_return);
v1::LogEntry BreakGameDataEntry(SenderId id);
v1::LogEntry MessageEntry(SenderId id, v1::ClientMessage message);

}  // namespace camdirector
