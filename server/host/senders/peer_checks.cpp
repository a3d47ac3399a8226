#include "host/senders/peer_checks.h"

#include <glm/common.hpp>

#include "session/camera_spec.h"
#include "session/config.h"
#include "session/decode.h"
#include "session/decode_frame.h"
#include "session/values.h"

namespace camdirector {
namespace {

/// How far ahead of the game a peer's snapshot may be. Prediction explains no more, and a peer
/// further ahead could drag the session's clock along.
constexpr Seconds kMostPeerLead{1};

constexpr SenderId kAllPeers = 0;
constexpr size_t kPeersWorthOfEvents = 5;  // all peers together get this many times the limit

// Descriptions reach every watcher of the entities, who can skip none.
constexpr size_t kMostDescriptionBytes = 256 << 10;  // of one peer in a second of game time
constexpr size_t kLeastDescriptionBytes = 256;       // the least that a spawn counts as

template <typename... Args>
Refusal Forbidden(std::string_view key, fmt::format_string<Args...> what, Args&&... args) {
  return {v1::CODE_FORBIDDEN, "peers.{} in the session's config forbids {}", key,
          fmt::format(what, std::forward<Args>(args)...)};
}

}  // namespace

void PeerChecks::Admit(SenderId id, const v1::ClientMessage& message, WallTime now) {
  if (message.has_snapshot()) CheckLead(id, DecodeTime(message.snapshot().time_us()), now);
  const Sender& peer = session_.sender(id);
  const auto config = session_.ConfigOfNewestEpoch();
  if (!config->peers().world_min().empty()) CheckInWorld(peer, message, *config);
  if (message.has_spawn()) AdmitSpawn(peer, message.spawn(), config->peers());
  if (message.has_event()) AdmitEvent(peer, message.event(), config->peers());
}

void PeerChecks::CheckLead(SenderId peer, Micros time, WallTime now) const {
  const double speed = session_.timeline().newest().speed;
  const auto live = clock_.LiveOffsetFor(peer, session_.timeline().newest_run());
  if (!live || speed == 0) return;
  const Seconds lead = (*live - OffsetBetween(now, time, speed)) * speed;
  if (lead <= kMostPeerLead) return;
  throw Refusal(v1::CODE_INVALID,
                "the snapshot is {:.1f} s ahead of the game; use the game's clock, or say "
                "own_clock in hello",
                lead.count());
}

void PeerChecks::AdmitSpawn(const Sender& peer, const v1::Spawn& spawn,
                            const v1::PeerRules& rules) {
  const EntityInfo info = DecodeInfo(spawn, peer.axes, limits_);
  const TargetFilter reserved = FilterOf(rules.reserved());
  if (reserved != TargetFilter() && reserved.Rank(spawn.id(), info))
    throw Forbidden("reserved", "the id, the name or a tag of entity {}", spawn.id());
  if (rules.has_max_radius() && info.radius > rules.max_radius())
    throw Forbidden("max_radius", "a radius of {} m", info.radius);
  constexpr double kTallest = 20;  // m; a far greater height would take the feet out of the world
  if (info.height > (rules.has_max_height() ? rules.max_height() : kTallest))
    throw Forbidden("max_height", "a height of {} m", *info.height);
  if (rules.has_max_weight() && info.weight > rules.max_weight())
    throw Forbidden("max_weight", "a weight of {}", info.weight);

  const auto& alive = session_.intake().entities().members();
  const auto known = alive.find(spawn.id());
  if (known == alive.end()) {
    CheckSpaceForEntity();
  } else if (*known->second.info == info) {
    return;
  }
  size_t& bytes = SentAt(peer.id, session_.timeline().newest().latest).description_bytes;
  if (bytes >= kMostDescriptionBytes) {
    throw Refusal(v1::CODE_LIMIT,
                  "a peer may send {} KiB of spawns in a second of game time, each counted as {} "
                  "bytes or more",
                  kMostDescriptionBytes >> 10U, kLeastDescriptionBytes);
  }
  bytes += std::max(spawn.ByteSizeLong(), kLeastDescriptionBytes);
}

/// Peers must leave free a quarter of the entity limit that the publishers are not using.
void PeerChecks::CheckSpaceForEntity() const {
  const Intake& intake = session_.intake();
  size_t of_peers = 0;
  for (const auto& [owner, count] : intake.entities().owned())
    of_peers += intake.sender(owner).role == v1::ROLE_PEER ? count : 0;
  const size_t of_publishers = intake.entities().members().size() - of_peers;
  const size_t unused = limits_.entities - std::min(of_publishers, limits_.entities);
  if (of_peers < unused - (unused + 3) / 4) return;
  throw Refusal(v1::CODE_LIMIT,
                "peers have {} entities, and the rest of the {} allowed are kept for publishers; "
                "raise {}",
                of_peers, limits_.entities, FlagOf(&Limits::entities));
}

void PeerChecks::AdmitEvent(const Sender& peer, const v1::Event& event,
                            const v1::PeerRules& rules) {
  if (rules.events() == v1::PEER_EVENTS_NONE) throw Forbidden("events", "any event");
  if (rules.events() == v1::PEER_EVENTS_OWN &&
      session_.intake().entities().OwnerOf(event.subject()) != peer.id)
    throw Forbidden("events", "an event whose subject is not one of the peer's own entities");
  if (!rules.event_kinds().empty() && std::ranges::count(rules.event_kinds(), event.kind()) == 0)
    throw Forbidden("event_kinds", "the kind {}", Quoted(event.kind()));
  if (rules.has_max_importance() && event.importance() > rules.max_importance())
    throw Forbidden("max_importance", "an importance of {}", event.importance());

  const Micros time =
      event.has_time_us() ? DecodeTime(event.time_us()) : session_.timeline().newest().latest;
  size_t& own = SentAt(peer.id, time).events;
  size_t& all = SentAt(kAllPeers, time).events;
  CheckLimit(limits_, &Limits::peer_event_rate, own + 1, "events of a peer in a second");
  if (all / kPeersWorthOfEvents >= limits_.peer_event_rate) {
    throw Refusal(v1::CODE_LIMIT, "peers have sent the {} events allowed in that second; raise {}",
                  all, FlagOf(&Limits::peer_event_rate));
  }
  ++own;
  ++all;
}

void PeerChecks::CheckInWorld(const Sender& peer, const v1::ClientMessage& message,
                              const v1::SessionConfig& config) const {
  const Epoch& epoch = session_.timeline().newest();
  const v1::Snapshot& snapshot = message.snapshot();
  const Micros time = message.has_snapshot()          ? Micros(snapshot.time_us())
                      : message.event().has_time_us() ? Micros(message.event().time_us())
                                                      : epoch.latest;
  const Vec3 origin =
      epoch.world->OriginAt(time).offset + session_.timeline().ShiftOnTheWayTo(epoch.number);
  const Vec3 a = *PlaceOf(config.peers().world_min(), AxesOf(config.axes())) + origin;
  const Vec3 b = *PlaceOf(config.peers().world_max(), AxesOf(config.axes())) + origin;
  const auto check = [&](const Vec3& given) {
    const Vec3 position = PositionToCore(given, peer.axes);
    if (glm::clamp(position, glm::min(a, b), glm::max(a, b)) == position) return;
    throw Forbidden("world_min or world_max", "the position ({}, {}, {})", given.x, given.y,
                    given.z);
  };
  for (int i = 0; i + 2 < snapshot.positions_size(); i += 3)
    check(VectorOf(snapshot.positions(), i));
  if (message.event().has_position()) check(VectorOf(message.event().position()));
}

/// The counts for the second that holds `time`. The session refuses times further than `kJumpAhead`
/// from its clock, so only the seconds within that range are kept.
PeerChecks::Sent& PeerChecks::SentAt(SenderId peer, Micros time) {
  const Epoch& epoch = session_.timeline().newest();
  const auto second_of = [&](Micros any) {
    const Micros near = std::clamp(any, epoch.latest - kJumpAhead, epoch.latest + kJumpAhead);
    return Instant{epoch.number, std::chrono::floor<std::chrono::seconds>(near)};
  };
  std::map<Instant, Sent>& seconds = sent_[peer];
  seconds.erase(seconds.begin(), seconds.lower_bound(second_of(Micros::min())));
  return seconds[second_of(time)];
}

}  // namespace camdirector
