#include "host/rooms/status.h"

#include "math/rotation.h"
#include "session/config.h"
#include "session/encode.h"

namespace camdirector {
namespace {

template <typename Status>
void DescribeSubject(const Picture& picture, Status& status) {
  status.set_subject(picture.subject);
  if (picture.subject_info) status.set_subject_name(picture.subject_info->name);
}

}  // namespace

void DescribeConfig(const Session& session, v1::SessionStatus& status) {
  const v1::SessionConfig& config = *status.mutable_config() = session.cameras().ConfigInForce();
  status.mutable_amendments()->set_level(session.level_file());
  // To a thousandth, so that a camera that has not been flown stays as it was written.
  const auto changed = [](double was, double now) {
    return std::abs(now - was) < 1e-3 ? was : std::round(now * 1e3) / 1e3;
  };
  for (const v1::CameraConfig& camera : config.cameras()) {
    if (!camera.has_fly()) continue;
    const std::optional<Pose> pose = session.cameras().table().PoseOf(camera.name());
    if (!pose) continue;
    v1::FlyRig& fly = *(*status.mutable_amendments()->add_cameras() = camera).mutable_fly();
    const Vec3 place = PositionFromCore(pose->position, AxesOf(config.axes()));
    for (int axis = 0; axis < 3; ++axis)
      fly.set_position(axis, changed(fly.position(axis), place[axis]));
    const YawPitch aim = AttitudeOf(pose->rotation).aim;
    fly.set_yaw(
        changed(fly.yaw(), std::clamp(fly.yaw() + ShortTurn(fly.yaw(), aim.yaw), -3600.0, 3600.0)));
    fly.set_pitch(changed(fly.pitch(), std::clamp(aim.pitch, -89.0, 89.0)));
  }
}

void DescribeFeeds(const v1::SessionConfig& config, const Feeds& feeds, v1::SessionStatus& status) {
  for (size_t place = 0; place < feeds.cameras(); ++place) {
    v1::CameraStatus& camera = *status.add_cameras();
    camera.set_name(feeds.names[place]);
    const int rig = FindCamera(config, feeds.families[place])->rig_case();
    camera.set_rig(v1::CameraConfig::descriptor()->FindFieldByNumber(rig)->name());
  }
  for (const std::string& name : feeds.outputs()) status.add_outputs()->set_name(name);
}

void DescribeTick(const TickOutput& tick, v1::SessionStatus& status) {
  status.set_state(tick.state);
  status.set_tick(tick.tick);
  status.set_epoch(tick.epoch);
  if (tick.epoch_label) status.set_epoch_label(*tick.epoch_label);
  status.set_time_us(tick.time.count());
  const Feeds& feeds = *tick.feeds;
  DescribeFeeds(*tick.config, feeds, status);
  auto next = tick.pictures.begin();
  for (v1::CameraStatus& camera : *status.mutable_cameras()) {
    DescribeSubject(*next, camera);
    camera.set_target_lost(next++->target_lost);
  }
  for (v1::OutputStatus& output : *status.mutable_outputs()) {
    const Picture& picture = *next++;
    DescribeSubject(picture, output);
    output.set_control(static_cast<v1::Control>(picture.control));
    if (picture.camera >= 0) output.set_camera(feeds.names[picture.camera]);
    if (const ReplayClock* replay = tick.ReplayOn(output.name()))
      EncodeReplay(*replay, *output.mutable_replay());
    for (const int camera : {picture.camera, picture.blend_from}) {
      if (camera >= 0) status.mutable_cameras(camera)->add_outputs(output.name());
    }
  }
}

}  // namespace camdirector
