#pragma once

#include "camdirector/v1/recording.pb.h"
#include "session/session.h"

namespace camdirector {

/// Without its `level`, which is large: that is `LevelToKeep`. Empty while no game time runs.
std::optional<v1::Keyframe> KeyframeOf(const Session& session);

PlacedLevel LevelToKeep(const Session& session);

/// In Unity's axes. With no triangles if there is no level.
v1::SetLevel MessageOf(const PlacedLevel& placed);

/// The entries that bring a new session, made with the keyframe's config, speed and epoch, to it.
std::vector<v1::LogEntry> EntriesOf(const v1::Keyframe& keyframe, v1::SetLevel level);

/// A publisher that no host numbers, for what belongs to the game and to none of its senders.
inline constexpr SenderId kStandIn = UINT32_MAX;

v1::LogEntry JoinEntry(SenderId id, v1::Role role, Axes axes, bool flags_teleports = true);
v1::LogEntry LeaveEntry(SenderId id, bool may_return);
v1::LogEntry MessageEntry(SenderId id, v1::ClientMessage message);

}  // namespace camdirector
