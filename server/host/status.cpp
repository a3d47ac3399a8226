#include "host/status.h"

#include "session/config.h"
#include "session/encode.h"

namespace camdirector {
namespace {

template <typename Status>
void DescribeFeed(const TickOutput& tick, size_t place, Status& status) {
  const Picture& picture = tick.pictures[place];
  status.set_name(tick.feeds->names[place]);
  status.set_subject(picture.subject);
  if (picture.subject_info) status.set_subject_name(picture.subject_info->name);
}

}  // namespace

void DescribeConfig(const v1::SessionConfig& config, v1::Role role, v1::SessionStatus& status) {
  status.set_delay(DelayFor(role, config));
  status.set_axes(config.axes());
  if (role == v1::ROLE_OPERATOR || role == v1::ROLE_PUBLISHER) *status.mutable_config() = config;
}

void DescribeTick(const TickOutput& tick, v1::SessionStatus& status) {
  status.set_state(tick.state);
  status.set_tick(tick.tick);
  status.set_epoch(tick.epoch);
  status.set_time_us(tick.time.count());
  const Feeds& feeds = *tick.feeds;
  for (size_t place = 0; place < feeds.cameras(); ++place) {
    v1::CameraStatus& camera = *status.add_cameras();
    DescribeFeed(tick, place, camera);
    const int rig = FindCamera(*tick.config, feeds.families[place])->rig_case();
    camera.set_rig(v1::CameraConfig::descriptor()->FindFieldByNumber(rig)->name());
    camera.set_target_lost(tick.pictures[place].target_lost);
  }
  for (size_t place = feeds.cameras(); place < feeds.names.size(); ++place) {
    const Picture& picture = tick.pictures[place];
    v1::OutputStatus& output = *status.add_outputs();
    DescribeFeed(tick, place, output);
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
