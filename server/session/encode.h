#pragma once

#include <string>

#include "math/axes.h"
#include "session/refusal.h"
#include "session/tick_output.h"

namespace camdirector {

// Turns the core's results into the schema's messages, in a client's axes. `TickEncoder` uses it
// for watchers, as does all else that writes frames, keyframes or answers.

void EncodePosition(const Vec3& position, Axes axes, v1::Vec3& message);
void AddTransform(EntityId id, const Pose& pose, Axes axes, v1::Snapshot& snapshot,
                  const std::optional<Quat>& aim = {});

void EncodeFrame(const TickOutput& tick, const std::string& feed, const Picture& picture, Axes axes,
                 v1::Frame& frame);

void EncodeOrigin(const Origin& origin, Axes axes, v1::Origin& message);
void EncodeReplay(const ReplayClock& clock, v1::Replaying& message);

void EncodeEntities(const TickOutput& tick, const std::string& feed, const WorldView& world,
                    Axes axes, v1::EntityFrame& frame);

/// A number in `EntityFrame.stretches` has the entity's life above this many bits of teleports.
inline constexpr unsigned kTeleportBits = 8;
inline uint32_t LifeIn(uint32_t stretch) { return stretch >> kTeleportBits; }

void EncodeInfo(EntityId id, const EntityInfo& info, Axes axes, v1::Spawn& spawn);
void EncodeRestriction(const std::string& output, const Restriction& restriction,
                       v1::Restrict& message);
void EncodeEvent(const GameEvent& event, Axes axes, v1::Event& message);
/// Adds six numbers for each, measured from `place`.
void EncodeVolumes(std::span<const Volume> volumes, const Vec3& place,
                   google::protobuf::RepeatedField<double>& numbers);

void EncodeGameData(const GameDatum& datum, v1::GameData& message);

/// 0 if there is no level.
size_t CountLevelParts(const PlacedLevel& placed);
void EncodeLevelPart(const PlacedLevel& placed, size_t part, Axes axes, v1::LevelPart& message);

v1::ServerMessage PlanMessage(const Plan& plan, const std::string& feed, uint64_t tick, Axes axes);
v1::ServerMessage DoneMessage(uint64_t sequence, uint64_t tick);
v1::ServerMessage ErrorMessage(uint64_t sequence, const Refusal& refusal);
v1::ServerMessage WarningMessage(const std::string& text);

}  // namespace camdirector
