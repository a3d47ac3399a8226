#include "highlights/reel_teller.h"

#include <fmt/format.h>

#include "math/rotation.h"
#include "session/enum_name.h"
#include "session/instant.h"

namespace camdirector {
namespace {

constexpr size_t kMostPathKeys = 200;

/// The keys of a camera, as TOML.
std::string CameraFor(const ReelClip& clip, Axes axes) {
  const size_t last = clip.stills.size() - 1;
  const size_t keys = std::min(clip.stills.size(), kMostPathKeys);
  std::string text = "name = 'reel'\nwalls.mode = 'off'\npath.keys = [\n";
  for (size_t key = 0; key < keys; ++key) {
    const ReelClip::Still& still = clip.stills[key == 0 ? 0 : key * last / (keys - 1)];
    const Shot& shot = still.picture.shot;
    const Vec3 place = PositionFromCore(shot.pose.position, axes);
    const YawPitch aim = AttitudeOf(shot.pose.rotation).aim;
    text += fmt::format(
        "{{ time = {:.6f}, position = [{:.4f}, {:.4f}, {:.4f}], yaw = {:.4f}, pitch = {:.4f}, fov "
        "= {:.4f} }},\n",
        InSeconds(still.time), place.x, place.y, place.z, aim.yaw, aim.pitch, shot.lens.fov);
  }
  return text + "]\n";
}

}  // namespace

void ReelTeller::Add(const TickOutput& tick) {
  const Instant now{tick.epoch, tick.time};
  while (told_.size() < reel_.size() &&
         now >= Instant{reel_[told_.size()].epoch, reel_[told_.size()].stills.front().time}) {
    Told& told = told_.emplace_back();
    told.teller.emplace(
        axes_,
        [&told](const v1::ClientMessage& message) {
          if (!message.has_start_epoch()) told.messages.push_back(message);
        },
        std::exchange(level_, tick.world->LevelAt(tick.time)));
    if (tick.epoch_label) told.label = *tick.epoch_label;
  }
  for (size_t i = 0; i < told_.size(); ++i) {
    std::optional<GameTeller>& teller = told_[i].teller;
    if (!teller) continue;
    teller->Tell(tick);
    if (now < Instant{reel_[i].epoch, reel_[i].stills.back().time}) continue;
    teller->DespawnAll();
    teller.reset();
  }
}

std::string ReelTeller::Config(const v1::SessionConfig& filmed_with) const {
  return fmt::format("axes = '{}'\ntick_rate = {}\n[[cameras]]\n{}",
                     EnumName(static_cast<v1::Axes>(axes_)), filmed_with.tick_rate(),
                     CameraFor(reel_.front(), axes_));
}

void ReelTeller::Play(const std::function<void(const v1::ClientMessage&)>& send) const {
  for (size_t i = 0; i < told_.size(); ++i) {
    v1::ClientMessage message;
    message.mutable_start_epoch()->set_label(told_[i].label);
    send(message);
    message.mutable_put_camera()->set_toml(CameraFor(reel_[i], axes_));
    if (i > 0) send(message);
    std::ranges::for_each(told_[i].messages, send);
  }
}

}  // namespace camdirector
