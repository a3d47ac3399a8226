#include "session/live_entities.h"

#include "session/refusal.h"

namespace camdirector {
namespace {

Jump JumpOf(const Transform& transform, bool all_are_flagged) {
  if (transform.teleported) return transform.guessed_teleport ? Jump::kGuessed : Jump::kCertain;
  return all_are_flagged ? Jump::kNone : Jump::kUnsaid;
}

}  // namespace

void LiveEntities::Spawn(const Sender& sender, EntityId id, EntityInfo info, Micros time,
                         World& world, const Limits& limits) {
  if (id == 0) throw Refusal(v1::CODE_INVALID, "an entity's id cannot be 0");
  if (info.box && sender.role == v1::ROLE_PEER) {
    throw Refusal(v1::CODE_FORBIDDEN, "only a publisher's entity may have a box");
  }
  if (!members_.contains(id)) {
    CheckLimit(limits, &Limits::entities, members_.size() + 1, "entities in a session");
    if (sender.role == v1::ROLE_PEER) {
      CheckLimit(limits, &Limits::peer_entities, owned_[sender.id] + 1, "entities of a peer");
    }
    members_[id].owner = sender.id;
    ++owned_[sender.id];
  }
  Member& member = Owned(sender, id);
  if (member.info && *member.info == info) return;
  member.info = std::make_shared<const EntityInfo>(std::move(info));
  if (member.life != nullptr) world.Describe(*member.life, time, member.info);
}

void LiveEntities::Despawn(const Sender& sender, EntityId id, Micros last_present) {
  EndLife(Owned(sender, id), last_present);
  members_.erase(id);
  --owned_[sender.id];
}

void LiveEntities::DespawnAll(SenderId owner, Micros last_present) {
  for (auto& [id, member] : members_) {
    if (member.owner == owner) EndLife(member, last_present);
  }
  std::erase_if(members_, [&](const auto& item) { return item.second.owner == owner; });
  owned_.erase(owner);
}

void LiveEntities::EndLife(Member& member, Micros last_present) {
  if (member.life != nullptr) member.life->last_present = last_present;
}

void LiveEntities::Check(const Sender& sender, std::span<const Transform> transforms) {
  ++checks_;
  for (const Transform& transform : transforms) {
    Member& member = Owned(sender, transform.id);
    if (member.life != nullptr)
      __builtin_prefetch(&member.life->track.last_position());  // for Move
    if (std::exchange(member.last_check, checks_) == checks_) {
      throw Refusal(v1::CODE_INVALID, "entity {} is in the snapshot twice", transform.id);
    }
  }
}

void LiveEntities::Move(const Sender& sender, Micros time, std::span<const Transform> transforms,
                        bool has_rotations, World& world) {
  const Vec3 origin = world.OriginAt(time).offset;
  const Micros at_rest_until = sender.AtRestBefore(time);
  for (const Transform& transform : transforms) {
    Member& member = members_.at(transform.id);
    Pose pose{transform.pose.position - origin, transform.pose.rotation};
    // A carried pose may be stamped later than this sender's first snapshot of the epoch.
    const Micros at =
        member.life != nullptr ? std::max(time, member.life->track.last_time()) : time;
    const MotionMender::Findings found = member.mender.Step(
        at, pose.position, JumpOf(transform, sender.flags_teleports && !member.carried),
        at_rest_until);
    if (has_rotations) {
      member.rotation = pose.rotation;
    } else {
      pose.rotation = found.facing.value_or(member.rotation);
    }
    const Doubts doubts{found.steadied, !has_rotations || transform.guessed_rotation};
    if (member.life == nullptr) {
      member.life = &world.Add(transform.id, at, pose, member.info, doubts);
    } else {
      world.Move(*member.life, at, pose, found.teleported, at_rest_until, doubts);
    }
    world.Aim(*member.life, transform.aim, found.teleported, at_rest_until);
    for (const auto* range :
         {&found.false_samples, &found.stale_samples, &found.earlier_stale_samples}) {
      if (*range) member.life->track.Refute(**range);
    }
    member.carried.reset();
  }
}

Micros LiveEntities::DoubtedAfter(Micros now) const {
  Micros earliest = Micros::max();
  for (const auto& [id, member] : members_)
    earliest = std::min(earliest, member.mender.DoubtedAfter(now));
  return earliest;
}

void LiveEntities::LeaveWorld(const Vec3& origin) {
  for (auto& [id, member] : members_) {
    if (member.life == nullptr) continue;
    Pose pose = member.life->track.last_pose();
    pose.position += origin;
    member = {
        .owner = member.owner, .info = member.info, .carried = pose, .rotation = pose.rotation};
  }
}

void LiveEntities::EnterWorld(World& world, Micros start) {
  for (auto& [id, member] : members_) {
    if (!member.carried) continue;
    member.life = &world.Add(id, start, *member.carried, member.info);
    member.mender.Step(start, member.carried->position, Jump::kNone, start);
  }
}

LiveEntities::Member& LiveEntities::Owned(const Sender& sender, EntityId id) {
  const auto found = members_.find(id);
  if (found == members_.end()) {
    throw Refusal(v1::CODE_NOT_FOUND, "entity {} is unknown; spawn it first", id);
  }
  if (found->second.owner != sender.id) {
    throw Refusal(v1::CODE_FORBIDDEN, "entity {} belongs to another sender; choose another id", id);
  }
  return found->second;
}

}  // namespace camdirector
