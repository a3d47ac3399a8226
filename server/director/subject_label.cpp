#include "director/subject_label.h"

#include <map>

namespace camdirector {
namespace {

constexpr Micros kLookAhead = std::chrono::milliseconds(1500);
constexpr double kEventClaim = 2;   // as many beats
constexpr double kClearLead = 1.2;  // times the claim of the name on screen

/// How much the next seconds of a shot are about each entity.
std::map<EntityId, double> ClaimsIn(const PlannedShot& shot, Micros now) {
  if (shot.ride != Ride::kNone) return {{shot.subject, 1}};
  std::map<EntityId, double> claims;
  for (const PlannedShot::Beat& beat : shot.beats) {
    if (beat.start + kPlanCell > now && beat.start < now + kLookAhead)
      claims[beat.lead.id] += beat.seen ? 1 : 0.1;
  }
  for (const PlannedShot::KeyEvent& event : shot.key_events) {
    if (event.time < now - kPlanCell * 2 || event.time > now + kLookAhead) continue;
    claims[event.marks.front().id] += kEventClaim;
  }
  return claims;
}

}  // namespace

void SubjectLabel::Update(const PlannedShot& shot, bool cut, const WorldView& world,
                          Picture& picture) {
  const Micros now = world.now();
  outdated_ = outdated_ || cut;
  // A change just before a cut would leave the wrong name over the next shot.
  if (now - since_ >= kReadable && (outdated_ || shot.end - now > kReadable + kPlanCell)) {
    std::map<EntityId, double> claims = ClaimsIn(shot, now);
    std::erase_if(claims, [&](const auto& claim) {
      return claim.first != 0 && claim.first != id_ && world.Find(claim.first) == nullptr;
    });
    const double held = claims[id_];
    const auto [best, claim] =
        *std::ranges::max_element(claims, {}, [](const auto& item) { return item.second; });
    if (claim > held * (outdated_ ? 1 : kClearLead)) std::tie(id_, since_) = std::pair(best, now);
    outdated_ = outdated_ && claim == 0;
  }
  if (const Actor* actor = world.Find(id_)) info_ = actor->shared_info();
  picture.subject = id_;
  picture.subject_info = id_ != 0 ? info_ : nullptr;
}

}  // namespace camdirector
