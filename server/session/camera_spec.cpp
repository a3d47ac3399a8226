#include "session/camera_spec.h"

#include <stdexcept>

#include "rigs/chase.h"
#include "rigs/first_person.h"
#include "rigs/fly.h"
#include "rigs/follow.h"
#include "rigs/group.h"
#include "rigs/orbit.h"

namespace camdirector {
namespace {

using RigMaker = decltype(CameraSpec::make_rig);

template <typename RigType>
RigMaker Make(const typename RigType::Settings& settings) {
  return [settings] { return std::make_unique<RigType>(settings); };
}

Vec3 VectorOf(const google::protobuf::RepeatedField<double>& v) { return {v[0], v[1], v[2]}; }

RigMaker RigOf(const v1::CameraConfig& camera, Axes axes) {
  switch (camera.rig_case()) {
    case v1::CameraConfig::kGroup: {
      const auto& c = camera.group();
      return Make<GroupRig>({.angles = {c.yaw(), c.pitch()},
                             .height = c.height(),
                             .edge_buffer = c.edge_buffer(),
                             .min_size = c.min_size(),
                             .smooth_time = Seconds(c.smooth_time()),
                             .distance = c.distance()});
    }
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
                              .distance = c.distance()});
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
           .feel = {c.turn_rate(), {c.min_pitch(), c.max_pitch()}, Seconds(c.angle_half_life())},
           .offset = VectorOf(c.offset()),
           .pivot_half_life = Seconds(c.pivot_half_life()),
           .distance = c.distance()});
    }
    case v1::CameraConfig::kFly: {
      const auto& c = camera.fly();
      return Make<FlyRig>({.position = PositionToCore(VectorOf(c.position()), axes),
                           .angles = {c.yaw(), c.pitch()},
                           .turn_rate = c.turn_rate(),
                           .speed = c.speed()});
    }
    case v1::CameraConfig::kFirstPerson: {
      const auto& c = camera.first_person();
      return Make<FirstPersonRig>(
          {.offset = VectorOf(c.offset()), .aim_half_life = Seconds(c.aim_half_life())});
    }
    case v1::CameraConfig::RIG_NOT_SET:
      break;
  }
  throw std::logic_error("a camera was built from an incomplete config");
}

}  // namespace

CameraSpec SpecOf(const v1::CameraConfig& camera, Axes axes) {
  const v1::Lens& lens = camera.lens();
  return {.targets = FilterOf(camera.targets()),
          .lens = {.fov = lens.fov(), .aspect = lens.aspect(), .orthographic = lens.orthographic()},
          .make_rig = RigOf(camera, axes)};
}

TargetFilter FilterOf(const v1::Targets& targets) {
  return {.ids = {targets.ids().begin(), targets.ids().end()},
          .names = {targets.names().begin(), targets.names().end()},
          .tags = {targets.tags().begin(), targets.tags().end()}};
}

}  // namespace camdirector
