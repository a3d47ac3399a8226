#include "session/camera_spec.h"

#include <stdexcept>

#include "rigs/chase.h"
#include "rigs/duel.h"
#include "rigs/first_person.h"
#include "rigs/fly.h"
#include "rigs/follow.h"
#include "rigs/group.h"
#include "rigs/orbit.h"
#include "rigs/path.h"
#include "rigs/rail.h"
#include "rigs/shoulder.h"
#include "rigs/trackside.h"
#include "rigs/tripod.h"
#include "session/settings.h"
#include "session/stage_spec.h"
#include "session/values.h"

namespace camdirector {
namespace {

constexpr Seconds kUpHalfLife{0.1};

using RigMaker = decltype(CameraSpec::make_rig);

template <typename RigType>
RigMaker Make(const typename RigType::Settings& settings) {
  return [settings] { return std::make_unique<RigType>(settings); };
}

template <typename SteeredRig>
std::optional<YawRange> YawRangeOf(const SteeredRig& c) {
  return If(c.has_min_yaw(), YawRange{c.min_yaw(), c.max_yaw()});
}

GroupSettings GroupOf(const v1::GroupRig& c, const v1::Lens& lens) {
  const bool dollies = !lens.orthographic() && c.fit() != v1::GROUP_FIT_ZOOM;
  const bool zooms = c.fit() == v1::GROUP_FIT_ZOOM || c.fit() == v1::GROUP_FIT_BOTH;
  using Range = GroupSettings::Range;
  GroupSettings settings{
      .angles = {c.yaw(), c.pitch()},
      .height = c.height(),
      .track_height = c.track_height(),
      .centre_on_bounds = c.centre() == v1::GROUP_CENTRE_BOUNDS,
      .keep_in_frame = c.has_keep_in_frame() ? c.keep_in_frame() : !lens.orthographic(),
      .edge_buffer = c.edge_buffer(),
      .smooth_time = Seconds(c.smooth_time()),
      .size = {c.min_size(), c.has_max_size() ? c.max_size() : INFINITY},
      .distance = dollies
                      ? Range{c.min_distance(), c.has_max_distance() ? c.max_distance() : INFINITY}
                      : Range{c.distance(), c.distance()},
      .fov = zooms ? Range{c.min_fov(), c.max_fov()} : Range{lens.fov(), lens.fov()}};
  for (const v1::GroupMember& member : c.members()) {
    settings.members.Add(FilterOf(member.targets()),
                         {member.weight(), If(member.has_radius(), member.radius())});
  }
  return settings;
}

PathSettings PathOf(const v1::PathRig& c, const v1::Lens& lens, Axes axes) {
  PathSettings settings{
      .loop = c.loop(), .relative = c.relative(), .look_at_target = c.look_at_target()};
  for (const v1::PathKey& key : c.keys()) {
    settings.keys.push_back({.time = Seconds(key.time()),
                             .position = *PlaceOf(key.position(), axes),
                             .look_at = PlaceOf(key.look_at(), axes),
                             .angles = {key.yaw(), key.pitch()},
                             .fov = key.has_fov() ? key.fov() : lens.fov()});
  }
  return settings;
}

RigMaker RigMakerOf(const v1::CameraConfig& camera, Axes axes) {
  switch (camera.rig_case()) {
    case v1::CameraConfig::kGroup:
      return Make<GroupRig>(GroupOf(camera.group(), camera.lens()));
    case v1::CameraConfig::kFollow: {
      const auto& c = camera.follow();
      return Make<FollowRig>({.yaw = c.yaw(),
                              .turn_rate = c.turn_rate(),
                              .height = c.height(),
                              .zoom_rate = c.zoom_rate(),
                              .min_height = c.min_height(),
                              .max_height = c.max_height(),
                              .height_half_life = Seconds(c.height_half_life()),
                              .yaw_half_life = Seconds(c.yaw_half_life()),
                              .distance = c.distance(),
                              .use_heading = c.use_heading(),
                              .yaw_range = YawRangeOf(c)});
    }
    case v1::CameraConfig::kChase: {
      const auto& c = camera.chase();
      return Make<ChaseRig>({.offset = VectorOf(c.offset()),
                             .half_life = Seconds(c.half_life()),
                             .distance = c.distance(),
                             .look_down = c.look_down(),
                             .target_lag = Seconds(c.target_lag())});
    }
    case v1::CameraConfig::kOrbit: {
      const auto& c = camera.orbit();
      return Make<OrbitRig>(
          {.angles = {c.yaw(), c.pitch()},
           .feel = {c.turn_rate(),
                    {c.min_pitch(), c.max_pitch()},
                    Seconds(c.angle_half_life()),
                    YawRangeOf(c)},
           .offset = VectorOf(c.offset()),
           .pivot_half_life = Seconds(c.pivot_half_life()),
           .distance = c.distance(),
           .zoom_rate = c.zoom_rate(),
           .min_distance = c.min_distance(),
           .max_distance = c.max_distance(),
           .recentre_after = If(c.has_recentre_after(), Seconds(c.recentre_after())),
           .recentre_half_life = Seconds(c.recentre_half_life())});
    }
    case v1::CameraConfig::kFly: {
      const auto& c = camera.fly();
      return Make<FlyRig>({.position = *PlaceOf(c.position(), axes),
                           .angles = {c.yaw(), c.pitch()},
                           .turn_rate = c.turn_rate(),
                           .speed = c.speed(),
                           .yaw_range = YawRangeOf(c)});
    }
    case v1::CameraConfig::kFirstPerson: {
      const auto& c = camera.first_person();
      return Make<FirstPersonRig>(
          {.offset = VectorOf(c.offset()),
           .aim_half_life = Seconds(c.aim_half_life()),
           .at_eyes =
               VectorOf(c.offset()) == VectorOf(WithDefaults(v1::FirstPersonRig()).offset())});
    }
    case v1::CameraConfig::kTripod: {
      const auto& c = camera.tripod();
      return Make<TripodRig>({.position = *PlaceOf(c.position(), axes),
                              .look_at = PlaceOf(c.look_at(), axes),
                              .turn_rate = c.turn_rate(),
                              .yaw_range = YawRangeOf(c)});
    }
    case v1::CameraConfig::kRail: {
      const auto& c = camera.rail();
      return Make<RailRig>({.points = PlacesOf(c.points(), axes),
                            .closed = c.closed(),
                            .speed = If(c.has_speed(), c.speed()),
                            .ahead = c.ahead(),
                            .smooth_time = Seconds(c.smooth_time()),
                            .max_speed = c.max_speed()});
    }
    case v1::CameraConfig::kShoulder: {
      const auto& c = camera.shoulder();
      return Make<ShoulderRig>({.offset = VectorOf(c.offset()),
                                .distance = c.distance(),
                                .pitch = c.pitch(),
                                .pitch_share = c.pitch_share(),
                                .smooth_time = Seconds(c.smooth_time()),
                                .max_turn_rate = c.max_turn_rate(),
                                .half_life = Seconds(c.half_life())});
    }
    case v1::CameraConfig::kDuel: {
      const auto& c = camera.duel();
      return Make<DuelRig>({.screen_x = PairOf(c.screen_x()),
                            .screen_y = c.screen_y(),
                            .angle = c.angle(),
                            .pitch = c.pitch(),
                            .min_distance = c.min_distance(),
                            .max_distance = c.has_max_distance() ? c.max_distance() : INFINITY,
                            .smooth_time = Seconds(c.smooth_time())});
    }
    case v1::CameraConfig::kPath:
      return Make<PathRig>(PathOf(camera.path(), camera.lens(), axes));
    case v1::CameraConfig::kTrackside: {
      const auto& c = camera.trackside();
      return Make<TracksideRig>({.positions = PlacesOf(c.positions(), axes),
                                 .lead = Seconds(c.lead()),
                                 .min_shot = Seconds(c.min_shot())});
    }
    case v1::CameraConfig::RIG_NOT_SET:
      break;
  }
  throw std::logic_error("a camera was built from an incomplete config");
}

}  // namespace

CameraSpec SpecOf(const v1::CameraConfig& camera, Axes axes) {
  CameraSpec spec;
  spec.targets = FilterOf(camera.targets());
  spec.lens = LensOf(camera.lens());
  spec.bearings = {
      .up_from_subject = camera.up() == v1::UP_SUBJECT,
      .up_half_life = camera.has_up_half_life() ? Seconds(camera.up_half_life()) : kUpHalfLife,
      .heading_from_travel = camera.heading() == v1::HEADING_TRAVEL};
  spec.make_rig = RigMakerOf(camera, axes);
  spec.stages = StagesOf(camera, *spec.make_rig(), axes);
  return spec;
}

std::unique_ptr<Rig> RigOf(const v1::CameraConfig& camera) {
  return RigMakerOf(camera, Axes::kUnity)();
}

Lens LensOf(const v1::Lens& lens) {
  return {.fov = lens.fov(),
          .aspect = lens.aspect(),
          .orthographic = lens.orthographic(),
          .roll = lens.roll(),
          .near_clip = lens.near_clip(),
          .far_clip = lens.far_clip(),
          .focus_distance = lens.focus_distance()};
}

TargetFilter FilterOf(const v1::Targets& targets) {
  return {.ids = {targets.ids().begin(), targets.ids().end()},
          .names = {targets.names().begin(), targets.names().end()},
          .tags = {targets.tags().begin(), targets.tags().end()}};
}

}  // namespace camdirector
