#include "director/free_camera.h"

#include <algorithm>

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
constexpr double kWhip = 450;  // degrees/s^2
constexpr int kSoftenings = 6;
constexpr double kWaitStiffness = 10;
constexpr double kAimPull = 8;
constexpr double kAimDrag = 3;
constexpr double kZoomPull = 1;
constexpr double kZoomDrag = 9;

/// What the frame is to show at one time.
struct Wish {
  Spread needed;
  Spread wanted;         // with those that it would be good to have as well
  double area = 0;       // of the frame, for those that are needed
  double stiffness = 0;  // 0 if there is nobody
};

/// One who is gone by `time`, or has jumped, is taken to be where it was at `known`.
std::optional<Body> BodyOf(const Mark& mark, Micros time, Micros known, const WorldView& world,
                           double usual_height) {
  if (mark.id == 0) return Body{mark.place, usual_height};
  const auto then = world.Foresee(mark.id, known);
  const auto sighting = world.Foresee(mark.id, time);
  if (!then) return std::nullopt;
  return Body{(sighting && sighting->stretch == then->stretch ? sighting : then)->pose.position,
              then->height.value_or(usual_height)};
}

Wish WishAt(const PlannedShot& shot, Micros time, const WorldView& world,
            const DirectorSettings& settings) {
  std::vector<Body> needed;
  std::vector<Body> wanted;
  const auto add = [&](std::vector<Body>& bodies, const Mark& mark, Micros known) {
    if (const auto found = BodyOf(mark, time, known, world, settings.height))
      bodies.push_back(*found);
  };
  for (const PlannedShot::KeyEvent& event : shot.key_events) {
    if (time < event.time - kHoldBefore || time > event.time + kHoldAfter) continue;
    for (const Mark& mark : event.marks)
      add(time < event.time + kHoldFirmlyUntil ? needed : wanted, mark, event.time - kRunUp.back());
  }
  Wish wish{.area = kEventArea, .stiffness = kEventStiffness};
  const PlannedShot::Beat* beat = shot.BeatAt(time);
  if (needed.empty() && beat != nullptr) {
    add(needed, beat->lead, beat->start + kPlanCell / 2);
    if (beat->rival && wanted.empty()) add(wanted, *beat->rival, beat->start + kPlanCell / 2);
    wish = {.area = kLeadArea, .stiffness = beat->seen ? kLeadStiffness : kWaitStiffness};
  }
  if (needed.empty()) return {};
  const Vec3 eye = shot.dolly.At(time);
  wanted.insert(wanted.begin(), needed.begin(), needed.end());
  wish.needed = SpreadOf(eye, needed, settings.lens.aspect, wish.area);
  wish.wanted = SpreadOf(eye, wanted, settings.lens.aspect, kLeadArea);
  if (wish.wanted.least_slope > Lens::SlopeOf(settings.max_fov)) wish.wanted = wish.needed;
  return wish;
}

/// Gives way on the framing where holding it would take a whip.
void PlanTurn(const Outlook& outlook, std::span<PathGate> gates, CalmPath& path) {
  const CalmPath before = path;
  for (int attempt = 0; attempt < kSoftenings; ++attempt) {
    path = before;
    path.Plan(outlook, gates, kAimDrag);
    if (std::abs(path.acceleration()) <= kWhip) return;
    for (PathGate& gate : gates) {
      gate.stiffness /= 3;
      gate.pull /= 2;
    }
  }
}

PathGate ZoomGate(const Wish& wish, const DirectorSettings& settings) {
  const double least = Lens::SlopeOf(settings.min_fov);
  const double most = Lens::SlopeOf(settings.max_fov);
  const auto allowed = [&](double slope) { return std::log2(std::clamp(slope, least, most)); };
  if (wish.stiffness <= kWaitStiffness)
    return {allowed(std::sqrt(least * most)), kZoomPull / 10, allowed(least), allowed(most),
            kLeadStiffness};
  const double for_size = wish.needed.most_slope * kSmallestSize / kWantedSize;
  return {allowed(std::max(for_size, wish.wanted.least_slope)), kZoomPull,
          allowed(wish.needed.least_slope), allowed(wish.needed.most_slope), wish.stiffness};
}

}  // namespace

const Picture& FreeCamera::Update(const PlannedShot& shot, bool cut, const WorldView& world,
                                  Seconds tick_length, const DirectorSettings& settings) {
  const Micros now = world.now();
  const Seconds cell = Outlook::CellFor(tick_length);
  if (cut) yaw_ = pitch_ = zoom_ = {};
  if (cut || now - planned_ > cell - tick_length / 2) {
    const Seconds window = std::min<Seconds>(shot.end - now + kPlanCell, kWindow);
    Plan(shot, {now, cell, static_cast<size_t>(std::max(3.0, std::round(window / cell)))}, world,
         settings);
    planned_ = now;
  }
  const Vec3 eye = shot.dolly.At(now);
  picture_ = {
      .shot = {.pose = {eye, RotationOf({yaw_.At(now), std::clamp(pitch_.At(now), -89.0, 89.0)})},
               .lens = settings.lens,
               .pivot = eye},
      .cut = cut};
  picture_.shot.lens.fov =
      std::clamp(Lens::FovOf(std::exp2(zoom_.At(now))), settings.min_fov, settings.max_fov);
  NoteSubject(shot, world, settings.height);
  SizeOrthographic(picture_.shot);
  Focus(picture_.shot);
  return picture_;
}

void FreeCamera::NoteSubject(const PlannedShot& shot, const WorldView& world, double height) {
  const PlannedShot::Beat* beat = shot.BeatAt(world.now());
  const Actor* actor = beat != nullptr ? world.Find(beat->lead.id) : nullptr;
  picture_.target_lost = beat == nullptr;
  if (actor == nullptr) return;
  picture_.subject = actor->id();
  picture_.subject_info = actor->shared_info();
  // The aim does not hang on the subject, but a blend is to go round it.
  if (beat->seen)
    picture_.shot.subject_point = picture_.shot.pivot =
        world.Locate(*actor).pose.position +
        kUp * (actor->info().height.value_or(height) * kChestShare);
}

void FreeCamera::Plan(const PlannedShot& shot, const Outlook& outlook, const WorldView& world,
                      const DirectorSettings& settings) {
  std::vector<Wish> wishes;
  std::vector<PathGate> zooms;
  for (size_t i = 0; i < outlook.cells; ++i) {
    wishes.push_back(WishAt(shot, outlook.TimeOf(i), world, settings));
    zooms.push_back(ZoomGate(wishes.back(), settings));
  }
  zoom_.Plan(outlook, zooms, kZoomDrag);

  std::vector<PathGate> yaws;
  std::vector<PathGate> pitches;
  double heading = yaw_.planned() ? yaw_.At(outlook.now) : 0;
  for (size_t i = 0; i < outlook.cells; ++i) {
    const Wish& wish = wishes[i];
    if (wish.stiffness == 0) {
      yaws.push_back({heading});
      pitches.push_back({});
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
    yaws.push_back({heading + ShortTurn(heading, wish.wanted.middle().yaw), kAimPull,
                    heading - yaw_room, heading + yaw_room, wish.stiffness});
    pitches.push_back({wish.wanted.middle().pitch, kAimPull, middle.pitch - pitch_room,
                       middle.pitch + pitch_room, wish.stiffness});
  }
  PlanTurn(outlook, yaws, yaw_);
  PlanTurn(outlook, pitches, pitch_);
}

}  // namespace camdirector
