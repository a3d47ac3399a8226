#include "rigs/group.h"

#include <algorithm>
#include <glm/common.hpp>
#include <set>

#include "math/state_archive.h"

namespace camdirector {
namespace {

/// Below this weight a member slides to the centre, so that it fades out with no jump.
constexpr double kFullWeight = 0.2;

/// m. Stands in for the size that no lens reaches, as when a member is behind the camera.
constexpr double kLargestSize = 1e13;

// For a planned size.
constexpr double kSizeMargin = 1.03;
constexpr double kSizePull = 0.5;
constexpr double kSizeDrag = 0.5;

// A plan for a larger group looks at all of it only on every few gates. Between those it follows
// the outermost members, since no other can touch the edge of the frame.
constexpr size_t kMostMembersForeseen = 64;
constexpr size_t kGatesBetweenFullLooks = 5;

}  // namespace

Shot GroupRig::Update(const RigContext& context) {
  const Settings& s = settings();

  // Beyond what the limits can show, a size would only delay the way back.
  const double most = context.lens.orthographic
                          ? s.size.max
                          : std::min(s.size.max, s.distance.max * Lens::SlopeOf(s.fov.max));
  if (context.outlook) Plan(context, most);
  const Vec3 centre = Muster(context);
  if (context.foresees) {
    pivot_ = {planned_pivot_.At(context.world.now())};
    size_ = {std::min(std::max(planned_size_.At(context.world.now()), s.size.min), most)};
  } else {
    const double size = SizeToHold(context, centre, context.safe_area) + s.edge_buffer;
    pivot_.Follow(centre, context.Damping(s.smooth_time), context.elapsed);
    size_.Follow(std::min(std::max(size, s.size.min), most), context.Damping(s.smooth_time),
                 context.elapsed);
  }

  if (s.keep_in_frame) {
    // Holding a member that has just appeared out of frame takes a jump, and a jump is a cut.
    const double needed = std::min(SizeToHold(context, pivot_.value, context.safe_area), most);
    if (needed > size_.value && !context.fresh &&
        ArrivalIsOutOfFrame(context, ShotOf(pivot_.value, size_.value, context.lens))) {
      Cut();
    }
    if (needed > size_.value) size_ = {needed, std::max(size_.velocity, 0.0)};
  }
  Shot shot = ShotOf(pivot_.value, size_.value, context.lens);
  shot.subject_point = centre;
  return shot;
}

void GroupRig::Plan(const RigContext& context, double most_size) {
  const Settings& s = settings();
  const Outlook& outlook = *context.outlook;
  if (context.fresh) std::tie(planned_pivot_, planned_size_) = std::pair(CalmPoint(), CalmPath());

  std::vector<Foreseen> foreseen = Foresee(context);
  std::vector<Vec3> centres;
  for (const Foreseen& group : foreseen) centres.push_back(group.centre);
  planned_pivot_.Plan(outlook, centres, s.size.min / 2);

  std::vector<PathGate> gates;
  for (size_t i = 0; i < outlook.cells; ++i) {
    members_ = std::move(foreseen[i].members);
    const double needed = SizeToHold(context, planned_pivot_.AtGate(i), context.safe_area);
    const auto allowed = [&](double size) {
      return std::min(std::max(size, s.size.min), most_size);
    };
    gates.push_back(
        {allowed(needed + s.edge_buffer), kSizePull, allowed(needed * kSizeMargin), most_size});
  }
  planned_size_.Plan(outlook, gates, kSizeDrag);
}

std::vector<GroupRig::Foreseen> GroupRig::Foresee(const RigContext& context) {
  const Outlook& outlook = *context.outlook;
  const size_t stride = context.targets.size() > kMostMembersForeseen ? kGatesBetweenFullLooks : 1;
  std::vector<Target> targets(context.targets.begin(), context.targets.end());
  RigContext later = context;
  later.targets = targets;
  const auto position_of = [&](size_t place, size_t gate) {
    return context.Foresee(targets[place], outlook.TimeOf(gate));
  };

  std::vector<Foreseen> foreseen(outlook.cells);
  std::vector<size_t> outermost;  // at the last full look, and then at this one too
  size_t last_look = 0;
  for (size_t gate = 0; gate < outlook.cells; ++gate) {
    if (gate % stride != 0 && gate + 1 < outlook.cells) continue;
    for (size_t i = 0; i < targets.size(); ++i) targets[i].pose.position = position_of(i, gate);
    foreseen[gate].centre = Muster(later);
    if (stride == 1) {
      foreseen[gate].members = members_;
      continue;
    }
    const auto of_last_look = std::ssize(outermost);
    AddOutermost(context.lens, outermost);
    for (size_t between = gate == 0 ? 0 : last_look + 1; between <= gate; ++between) {
      const double share = gate == 0 ? 1 : 1.0 * (between - last_look) / (gate - last_look);
      foreseen[between].centre = glm::mix(foreseen[last_look].centre, foreseen[gate].centre, share);
      for (const size_t i : outermost) {
        const Vec3 moved = position_of(i, between) - targets[i].pose.position;
        foreseen[between].members.push_back({members_[i].centre + moved, members_[i].radius});
      }
    }
    outermost.erase(outermost.begin(), outermost.begin() + of_last_look);
    last_look = gate;
  }
  return foreseen;
}

/// The camera never turns, so the member that reaches furthest past a side of the frame is the same
/// wherever the camera stands. It does depend on the lens, which may be at either end of its zoom.
void GroupRig::AddOutermost(const Lens& lens, std::vector<size_t>& places) const {
  const Settings& s = settings();
  const Quat rotation = RotationOf(s.angles, lens.roll);
  const auto add_furthest = [&](const Vec3& seen) {
    const Vec3 way = rotation * seen;
    const double for_radius = std::abs(seen.x) + std::abs(seen.y) + std::abs(seen.z);
    const auto furthest = std::ranges::max_element(members_, {}, [&](const Ball& member) {
      return glm::dot(member.centre, way) + member.radius * for_radius;
    });
    places.push_back(furthest - members_.begin());
  };
  add_furthest(-kForward);
  for (const double fov : std::set{s.fov.min, lens.fov, s.fov.max}) {
    const double slope = lens.orthographic ? 0 : Lens::SlopeOf(fov);
    for (const double side : {-1.0, 1.0}) {
      add_furthest({side / lens.aspect, 0, -slope});
      add_furthest({0, side, -slope});
    }
  }
}

Ensemble GroupRig::ensemble() const {
  return {members_, settings().keep_in_frame ? settings().fov.max : 0};
}

Vec3 GroupRig::Muster(const RigContext& context) {
  const Settings& s = settings();
  // Summing offsets from one member keeps the precision far from the origin.
  const Vec3 base = context.targets.front().pose.position;
  Vec3 sum{0};
  double total = 0;
  bool all_full = true;
  members_.resize(context.targets.size());
  auto next = members_.begin();
  for (const Target& target : context.targets) {
    const EntityInfo& info = target.actor->info();
    double weight = std::max(info.weight, 1e-12);
    double radius = info.radius;
    if (const auto* rule = s.members.empty() ? nullptr : s.members.Find(target.actor->id(), info)) {
      weight *= rule->weight;
      radius = rule->radius.value_or(radius);
    }
    sum += (target.pose.position - base) * weight;
    total += weight;
    *next++ = {target.pose.position + context.framed_offset, radius};
    all_full = all_full && info.weight >= kFullWeight;
  }
  const Vec3 mean = base + sum / total + context.framed_offset;
  if (!all_full) Fade(context.targets, mean);
  Vec3 centre = s.centre_on_bounds ? MiddleOfBounds(mean, RotationOf({.yaw = s.angles.yaw})) : mean;
  centre.y = s.height + (s.track_height ? centre.y : 0);
  return centre;
}

void GroupRig::Fade(std::span<const Target> targets, const Vec3& mean) {
  const auto presence_of = [](const Target& target) {
    return std::clamp(target.actor->info().weight / kFullWeight, 1e-12, 1.0);
  };
  const double fullest = presence_of(std::ranges::max(targets, {}, presence_of));
  for (size_t i = 0; i < members_.size(); ++i) {
    const double presence = presence_of(targets[i]) / fullest;
    if (presence == 1) continue;
    members_[i] = {mean + (members_[i].centre - mean) * presence, members_[i].radius * presence};
  }
}

Vec3 GroupRig::MiddleOfBounds(const Vec3& near, const Quat& rotation) const {
  Vec3 low(INFINITY);
  Vec3 high(-INFINITY);
  for (const Ball& member : members_) {
    const Vec3 seen = SeenFrom({near, rotation}, member.centre);
    low = glm::min(low, seen - member.radius);
    high = glm::max(high, seen + member.radius);
  }
  return near + rotation * ((low + high) / 2.0);
}

double GroupRig::SizeToHold(const RigContext& context, const Vec3& pivot, double area) const {
  const Settings& s = settings();
  Lens lens = context.lens;
  const Quat rotation = RotationOf(s.angles, lens.roll);
  if (lens.orthographic) {
    double size = 0;
    for (const Ball& member : members_) {
      const Vec3 seen = glm::abs(SeenFrom({pivot, rotation}, member.centre)) + member.radius;
      size = std::max({size, seen.y, seen.x / lens.aspect});
    }
    return size / area;
  }
  const double dollied = DistanceToHold(members_, pivot, rotation, lens, area);
  const double distance = std::clamp(dollied, s.distance.min, s.distance.max);
  if (distance == dollied) return distance * lens.Slope();
  const Shot at_limit{.pose = {pivot - rotation * kForward * distance, rotation}, .lens = lens};
  return std::min(distance * lens.Slope() * ShareFilled(at_limit, members_) / area, kLargestSize);
}

Shot GroupRig::ShotOf(const Vec3& pivot, double size, Lens lens) const {
  const Settings& s = settings();
  const double dollied = size / lens.Slope();
  const double distance = std::clamp(dollied, s.distance.min, s.distance.max);
  lens.ortho_size = size;
  if (distance != dollied)
    lens.fov = std::clamp(Lens::FovOf(size / distance), s.fov.min, s.fov.max);
  const Quat rotation = RotationOf(s.angles);
  return {.pose = {pivot - rotation * kForward * distance, rotation}, .lens = lens, .pivot = pivot};
}

bool GroupRig::ArrivalIsOutOfFrame(const RigContext& context, const Shot& shot) const {
  Shot rolled = shot;
  rolled.pose.rotation = RotationOf(settings().angles, shot.lens.roll);
  for (size_t i = 0; i < members_.size(); ++i) {
    if (context.targets[i].arrived &&
        ShareFilled(rolled, std::span(&members_[i], 1)) > context.safe_area) {
      return true;
    }
  }
  return false;
}

void GroupRig::SaveOrRestore(StateArchive& state) {
  state(members_, pivot_, size_, planned_pivot_, planned_size_);
}

}  // namespace camdirector
