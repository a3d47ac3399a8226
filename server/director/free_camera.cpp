#include "director/free_camera.h"

#include <algorithm>

#include "director/eyes.h"
#include "director/sight.h"
#include "rigs/stages.h"

namespace camdirector {
namespace {

constexpr Seconds kWindow{2.5};

// An event's participants are held from before its run-up until just after it.
constexpr Micros kHoldBefore = std::chrono::milliseconds(600);
constexpr Micros kHoldFirmlyUntil = std::chrono::milliseconds(-50);
constexpr Micros kHoldAfter = std::chrono::milliseconds(400);

constexpr double kLeadArea = 0.7;
constexpr double kWantedSize = 0.22;  // of the frame's height

// Of the room that the frame leaves. A corner has less than the middle of an edge.
constexpr double kYawShare = 0.95;
constexpr double kPitchShare = 0.7;

constexpr double kEventStiffness = 2e4;
constexpr double kLeadStiffness = 1500;
constexpr int kSoftenings = 6;
constexpr double kWaitStiffness = 10;
constexpr double kOpeningPull = 400;
constexpr double kAimDrag = 3;
constexpr double kZoomPull = 1;
constexpr double kZoomDrag = 9;

/// How briskly the camera turns.
struct Temper {
  double pull;               // of the aim towards the middle of its subjects
  double most_speed;         // degrees/s
  double most_acceleration;  // degrees/s^2
};

constexpr Temper kPlaceTemper{8, 120, 420};
constexpr Temper kEscortTemper{300, 280, 1200};

/// What the frame is to show at one time.
struct Wish {
  Spread needed;
  Spread wanted;         // with those that it would be good to have as well
  double area = 0;       // of the frame, for those that are needed
  double stiffness = 0;  // 0 if there is nobody
  bool wide = false;     // the lens is to be as wide as it goes
};

/// One who is gone by `time`, or has jumped, is taken to be where it was at `known`.
std::optional<Body> BodyOf(const Mark& mark, Micros time, Micros known, const WorldView& world,
                           double usual_height) {
  if (mark.id == 0) return Body{mark.place, mark.scenery.value_or(usual_height)};
  const auto then = world.Foresee(mark.id, known);
  const auto sighting = world.Foresee(mark.id, time);
  if (!then) return std::nullopt;
  return Body{(sighting && sighting->stretch == then->stretch ? sighting : then)->pose.position,
              then->height.value_or(usual_height)};
}

Wish WishAt(const PlannedShot& shot, const Vec3& eye, Micros time, const WorldView& world,
            const DirectorSettings& settings) {
  std::vector<Body> needed;
  std::vector<Body> wanted;
  const auto add = [&](std::vector<Body>& bodies, const Mark& mark, Micros known) {
    if (const auto found = BodyOf(mark, time, known, world, settings.height))
      bodies.push_back(*found);
  };
  for (const PlannedShot::KeyEvent& event : shot.key_events) {
    if (time < event.time - kHoldBefore || time > event.time + kHoldAfter) continue;
    const bool firmly = time < event.time + kHoldFirmlyUntil;
    // An escort is too near to be sure of holding anyone but its subject.
    for (const Mark& mark : event.marks)
      add(firmly && (shot.ride == Ride::kNone || mark.id == shot.subject) ? needed : wanted, mark,
          event.time - kRunUp.back());
  }
  Wish wish{.area = kEventArea, .stiffness = kEventStiffness};
  const PlannedShot::Beat* beat = shot.BeatAt(time);
  if (needed.empty() && beat != nullptr) {
    add(needed, beat->lead, beat->start + kPlanCell / 2);
    if (beat->rival && wanted.empty()) add(wanted, *beat->rival, beat->start + kPlanCell / 2);
    wish = {.area = kLeadArea,
            .stiffness = beat->seen ? kLeadStiffness : kWaitStiffness,
            .wide = beat->lead.scenery.has_value()};
  }
  if (needed.empty()) return {};
  wish.wide = wish.wide || shot.ride == Ride::kEscort;
  wanted.insert(wanted.begin(), needed.begin(), needed.end());
  wish.needed = SpreadOf(eye, needed, settings.lens.aspect, wish.area);
  wish.wanted = SpreadOf(eye, wanted, settings.lens.aspect, kLeadArea);
  if (wish.wanted.least_slope > Lens::SlopeOf(settings.max_fov)) wish.wanted = wish.needed;
  return wish;
}

/// Gives way on the framing where holding it would take a whip.
void PlanTurn(const Outlook& outlook, std::span<PathGate> gates, const Temper& temper,
              CalmPath& path) {
  const CalmPath before = path;
  for (int attempt = 0; attempt < kSoftenings; ++attempt) {
    path = before;
    path.Plan(outlook, gates, kAimDrag);
    if (std::abs(path.acceleration()) <= temper.most_acceleration) return;
    for (PathGate& gate : gates) {
      gate.stiffness /= 3;
      gate.pull /= 2;
    }
  }
}

/// The last word on calm, whatever that leaves out of frame. A fast turn bends the line of sight
/// too, so its speed is held as well.
void LimitTurn(const Temper& temper, Seconds cell, CalmPath& yaw, CalmPath& pitch) {
  const Vec2 planned(yaw.acceleration(), pitch.acceleration());
  const Vec2 start = Vec2(yaw.velocity(), pitch.velocity()) - planned * (cell.count() / 2);
  Vec2 end = start + planned * cell.count();
  if (glm::length(end) > temper.most_speed) end *= temper.most_speed / glm::length(end);
  Vec2 allowed = (end - start) / cell.count();
  if (glm::length(allowed) > temper.most_acceleration)
    allowed *= temper.most_acceleration / glm::length(allowed);
  yaw.SetAcceleration(allowed.x);
  pitch.SetAcceleration(allowed.y);
}

PathGate ZoomGate(const Wish& wish, const DirectorSettings& settings) {
  const double least = Lens::SlopeOf(settings.min_fov);
  const double most = Lens::SlopeOf(settings.max_fov);
  const auto allowed = [&](double slope) { return std::log2(std::clamp(slope, least, most)); };
  if (wish.wide) return {allowed(most), kZoomPull};
  if (wish.stiffness <= kWaitStiffness)
    return {allowed(std::sqrt(least * most)), kZoomPull / 10, allowed(least), allowed(most),
            kLeadStiffness};
  const double for_size = wish.needed.most_slope * kSmallestSize / kWantedSize;
  return {allowed(std::max(for_size, wish.wanted.least_slope)), kZoomPull,
          allowed(wish.needed.least_slope), allowed(wish.needed.most_slope), wish.stiffness};
}

std::array<uint64_t, 3> StretchOf(const Actor& actor, const WorldView& world) {
  return {actor.id(), actor.life(), world.LocatePosition(actor).stretch};
}

}  // namespace

const Picture& FreeCamera::Update(const PlannedShot& shot, bool cut, bool may_cut,
                                  const WorldView& world, Seconds tick_length,
                                  const DirectorSettings& settings) {
  const Actor* rider = shot.ride != Ride::kNone ? world.Find(shot.subject) : nullptr;
  const bool moved_on = std::exchange(filmed_, world.now()) != world.now();
  // An escort stays on the scene of its subject's death for a moment, however soon that respawns.
  if (rider != nullptr && shot.ride == Ride::kEscort && !cut && !may_cut &&
      HasJumped(*rider, world))
    rider = nullptr;
  const bool jumped = rider != nullptr && HasJumped(*rider, world);
  if (rider != nullptr) last_ridden_ = StretchOf(*rider, world);
  if (shot.ride == Ride::kEscort && (cut || moved_on)) {
    const double height =
        rider != nullptr ? rider->info().height.value_or(settings.height) : settings.height;
    cut = escort_.Update(rider, height, cut || jumped,
                         may_cut && world.now() - shot.start >= settings.min_shot, world,
                         tick_length);
  }
  picture_ = {.shot = {.pose = picture_.shot.pose, .lens = settings.lens}, .cut = cut || jumped};
  if (shot.ride == Ride::kEscort && rider == nullptr && !cut) {
    Aim({.end = shot.end, .key_events = shot.key_events, .ride = shot.ride}, cut, world,
        tick_length, settings);
  } else if (shot.ride != Ride::kEyes) {
    Aim(shot, cut, world, tick_length, settings);
  } else {
    if (rider != nullptr) picture_.shot.pose = ViewFromEyes(*rider, settings.height, world);
    picture_.shot.hidden = rider != nullptr ? rider->id() : 0;
    picture_.shot.lens.fov = settings.max_fov;
  }
  picture_.shot.pivot = picture_.shot.pose.position;
  NoteLead(shot, world, settings.height);
  label_.Update(shot, cut, world, picture_);
  SizeOrthographic(picture_.shot);
  Focus(picture_.shot);
  return picture_;
}

/// Whether the subject of a ride has teleported or respawned. An escort that passes to another
/// subject flies on.
bool FreeCamera::HasJumped(const Actor& rider, const WorldView& world) const {
  return rider.id() == last_ridden_[0] && StretchOf(rider, world) != last_ridden_;
}

/// An escort is taken to match its subject's pace soon.
Vec3 FreeCamera::EyeAt(const PlannedShot& shot, Micros time, const WorldView& world) const {
  if (shot.ride == Ride::kNone) return shot.dolly.At(time);
  const Actor* rider = world.Find(shot.subject);
  if (rider == nullptr || time == world.now()) return escort_.position();
  const Vec3 pace = world.Foresee(*rider, time) - world.Foresee(*rider, world.now());
  constexpr Seconds kCatchingUp{0.2};
  return escort_.position() + pace +
         escort_.slip() * (kCatchingUp.count() * -std::expm1((world.now() - time) / kCatchingUp));
}

void FreeCamera::Aim(const PlannedShot& shot, bool cut, const WorldView& world, Seconds tick_length,
                     const DirectorSettings& settings) {
  const Micros now = world.now();
  const Seconds cell = Outlook::CellFor(tick_length);
  if (cut) yaw_ = pitch_ = zoom_ = {};
  if (cut || now - planned_ > cell - tick_length / 2) {
    const Seconds window = std::min<Seconds>(shot.end - now + kPlanCell, kWindow);
    Plan(shot, {now, cell, static_cast<size_t>(std::max(3.0, std::round(window / cell)))}, world,
         settings);
    planned_ = now;
  }
  picture_.shot.pose = {EyeAt(shot, now, world),
                        RotationOf({yaw_.At(now), std::clamp(pitch_.At(now), -89.0, 89.0)})};
  picture_.shot.lens.fov =
      std::clamp(Lens::FovOf(std::exp2(zoom_.At(now))), settings.min_fov, settings.max_fov);
}

void FreeCamera::NoteLead(const PlannedShot& shot, const WorldView& world, double height) {
  const PlannedShot::Beat* beat = shot.BeatAt(world.now());
  const Actor* actor = beat != nullptr ? world.Find(beat->lead.id) : nullptr;
  picture_.target_lost = beat == nullptr;
  lead_ = actor != nullptr ? actor->id() : 0;
  // The aim does not hang on the lead, but a blend is to go round it.
  if (actor != nullptr && beat->seen && shot.ride != Ride::kEyes)
    picture_.shot.subject_point = picture_.shot.pivot =
        world.Locate(*actor).pose.position +
        kUp * (actor->info().height.value_or(height) * kChestShare);
}

void FreeCamera::Plan(const PlannedShot& shot, const Outlook& outlook, const WorldView& world,
                      const DirectorSettings& settings) {
  std::vector<Wish> wishes;
  std::vector<PathGate> zooms;
  for (size_t i = 0; i < outlook.cells; ++i) {
    const Micros time = outlook.TimeOf(i);
    wishes.push_back(WishAt(shot, EyeAt(shot, time, world), time, world, settings));
    zooms.push_back(ZoomGate(wishes.back(), settings));
  }
  zoom_.Plan(outlook, zooms, kZoomDrag);

  std::vector<PathGate> yaws;
  std::vector<PathGate> pitches;
  const Temper& temper = shot.ride == Ride::kEscort ? kEscortTemper : kPlaceTemper;
  double heading = yaw_.planned() ? yaw_.At(outlook.now) : 0;
  for (size_t i = 0; i < outlook.cells; ++i) {
    const Wish& wish = wishes[i];
    if (wish.stiffness == 0) {
      yaws.push_back({heading});
      pitches.push_back({pitch_.planned() ? pitch_.At(outlook.now) : 0});
      continue;
    }
    const YawPitch middle = wish.needed.middle();
    const double slope =
        std::min(std::exp2(zoom_.AtGate(i)), Lens::SlopeOf(settings.max_fov)) * wish.area;
    const double half_wide = (wish.needed.high.yaw - wish.needed.low.yaw) / 2;
    const double half_tall = (wish.needed.high.pitch - wish.needed.low.pitch) / 2;
    const double yaw_room =
        std::max(0.0, Lens::FovOf(slope * settings.lens.aspect) / 2 - half_wide) * kYawShare;
    const double pitch_room = std::max(0.0, Lens::FovOf(slope) / 2 - half_tall) * kPitchShare;
    heading += ShortTurn(heading, middle.yaw);
    // A viewer looks for the subject of a new shot near the middle.
    const double pull = i == 0 && !yaw_.planned() ? kOpeningPull : temper.pull;
    yaws.push_back({heading + ShortTurn(heading, wish.wanted.middle().yaw), pull,
                    heading - yaw_room, heading + yaw_room, wish.stiffness});
    pitches.push_back({wish.wanted.middle().pitch, pull, middle.pitch - pitch_room,
                       middle.pitch + pitch_room, wish.stiffness});
  }
  PlanTurn(outlook, yaws, temper, yaw_);
  PlanTurn(outlook, pitches, temper, pitch_);
  LimitTurn(temper, outlook.cell, yaw_, pitch_);
}

}  // namespace camdirector
