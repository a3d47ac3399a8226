#include "director/mixer.h"

namespace camdirector {
namespace {

constexpr size_t kMostLayers = 16;
constexpr int kPathSamples = 24;
constexpr double kDone = 1e-9;  // of a blend's progress

/// The walls of a shot: all but the box of the entity that it follows.
Obstacles WallsFor(const Shot& from, const Shot& to, const WorldView& world) {
  return Obstacles(world,
                   [&](EntityId id) { return id == from.anchor.entity || id == to.anchor.entity; })
      .ForMoving();
}

bool WayIsClear(const Shot& from, const Shot& to, const WorldView& world) {
  const Obstacles walls = WallsFor(from, to, world);
  if (walls.empty() || to.lens.orthographic) return true;
  Blend blend;
  Vec3 position = from.pose.position;
  for (int sample = 1; sample <= kPathSamples; ++sample) {
    const Vec3 next = blend.Mix(from, to, 1.0 * sample / kPathSamples).pose.position;
    if (walls.Hit(std::exchange(position, next), next)) return false;
  }
  return true;
}

}  // namespace

void Mixer::Go(const CameraHandle& camera, Transition transition, const CameraBank& bank,
               const Moment& moment) {
  const bool same = std::exchange(camera_, camera) == camera;
  const bool cuts = transition.duration.count() == 0;
  if (same && (!cuts || layers_.size() == 1)) return;
  const Shot& shot = bank.At(camera).shot;
  if (cuts || !last_ || layers_.size() == kMostLayers) {
    CutToCamera(bank);
  } else if (layers_.size() == 2 && (layers_[0].camera == camera || layers_[1].camera == camera)) {
    layers_[1].backwards = layers_[0].camera == camera;
  } else if (WayIsClear(*last_, shot, moment.world)) {
    layers_.push_back({.camera = camera, .shot = shot, .transition = transition, .progress = 0});
  } else {
    CutToCamera(bank);
  }
}

void Mixer::CutToCamera(const CameraBank& bank) {
  layers_.assign(1, {.camera = camera_, .shot = bank.At(camera_).shot});
  cut_ = last_.has_value();
}

void Mixer::Advance(Seconds elapsed) {
  for (size_t i = layers_.size() - 1; i > 0; --i) {
    Layer& layer = layers_[i];
    layer.progress += elapsed / layer.transition.duration * (layer.backwards ? -1 : 1);
    const auto place = layers_.begin() + static_cast<std::ptrdiff_t>(i);
    if (layer.progress > 1 - kDone) {
      layers_.erase(layers_.begin(), place);
      return;
    }
    if (layer.backwards && layer.progress < kDone) layers_.erase(place);
  }
}

bool Mixer::Refresh(const CameraBank& bank) {
  for (Layer& layer : layers_) {
    if (const Picture* picture = bank.Find(layer.camera)) {
      if (picture->cut) return false;
      layer.shot = picture->shot;
    }
    if (layer.shot.lens.orthographic != layers_.front().shot.lens.orthographic) return false;
  }
  return true;
}

Picture Mixer::Update(const CameraBank& bank, const Moment& moment) {
  const bool blending = layers_.size() > 1;
  if (!Refresh(bank)) CutToCamera(bank);
  Advance(moment.length);
  Shot shot = layers_.front().shot;
  for (Layer& layer : std::span(layers_).subspan(1)) {
    shot = layer.blend.Mix(shot, layer.shot, layer.share());
  }
  // The cameras have moved since the way was checked.
  if (blending && !shot.lens.orthographic &&
      WallsFor(*last_, shot, moment.world).Hit(last_->pose.position, shot.pose.position)) {
    CutToCamera(bank);
    shot = layers_.front().shot;
  }
  last_ = shot;

  Picture picture = bank.At(camera_);
  picture.shot = shot;
  if (layers_.size() > 1) picture.shot.hidden = 0;
  picture.cut = std::exchange(cut_, false);
  Describe(picture);
  return picture;
}

void Mixer::Describe(Picture& picture) const {
  picture.camera = PlaceInPicture(camera_.place());
  if (layers_.size() == 1) return;
  const Layer& top = layers_.back();
  picture.blend_from =
      PlaceInPicture((top.backwards ? top : layers_[layers_.size() - 2]).camera.place());
  picture.blend_share = static_cast<float>(top.backwards ? 1 - top.share() : top.share());
}

}  // namespace camdirector
