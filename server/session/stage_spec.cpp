#include "session/stage_spec.h"

#include <glm/common.hpp>

#include "session/settings.h"
#include "session/values.h"

namespace camdirector {
namespace {

/// The default framing half-life of a rig on a pan-and-tilt head, in seconds. Unlike other rigs, it
/// has no damping of its own.
constexpr double kHeadHalfLife = 0.15;

void AddFraming(const v1::CameraConfig& camera, const Rig& rig, StageSettings& stages) {
  const bool head = rig.mount() == Rig::Mount::kHead;
  if (!head && !camera.has_framing()) return;
  const v1::Framing c = WithDefaults(camera.framing());
  stages.framed_offset = VectorOf(c.offset());
  stages.safe_area = c.safe_area();
  stages.foresight = ToMicros(Seconds(c.foresight()));
  stages.framing = {
      .screen = c.screen().empty() ? std::nullopt : std::optional(PairOf(c.screen())),
      .dead_zone = PairOf(c.dead_zone()),
      .soft_zone = PairOf(c.soft_zone()),
      .half_life = Seconds(head && !c.has_half_life() ? kHeadHalfLife : c.half_life()),
      .lead = Seconds(c.lead()),
      .lead_half_life = Seconds(c.lead_half_life())};
  if (!head && !c.has_subject_size()) return;
  stages.zoom = {.subject_size = If(c.has_subject_size(), c.subject_size()),
                 .subject_height = If(c.has_subject_height(), c.subject_height()),
                 .half_life = Seconds(c.zoom_half_life()),
                 .min_fov = c.min_fov(),
                 .max_fov = c.max_fov()};
}

std::optional<WallSettings> WallsOf(const v1::CameraConfig& camera, const Rig& rig) {
  const v1::Walls c = WithDefaults(camera.walls());
  const v1::Walls usual = WithDefaults(v1::Walls());
  const bool exempt =
      rig.mount() == Rig::Mount::kFree || rig.stands() || camera.lens().orthographic();
  // Any key of the table asks for walls.
  const bool asked = camera.has_walls() || !exempt;
  if (c.mode() == v1::WALL_MODE_OFF || c.mode() == v1::WALL_MODE_ESCORT || !asked)
    return std::nullopt;
  return WallSettings{.keeps_sight = c.mode() != v1::WALL_MODE_CLEAR,
                      .radius = c.radius(),
                      .sight_height = c.sight_height(),
                      .min_distance = c.min_distance(),
                      .swing_time = Seconds(c.swing_time()),
                      .hold = Seconds(c.hold()),
                      .return_time = Seconds(c.return_time()),
                      .scales_radius = c.radius() == usual.radius(),
                      .scales_sight_height = c.sight_height() == usual.sight_height(),
                      .scales_min_distance = c.min_distance() == usual.min_distance()};
}

ConfineSettings ConfineOf(const v1::Confine& c, Axes axes) {
  const Vec3 a = *PlaceOf(c.min(), axes);
  const Vec3 b = *PlaceOf(c.max(), axes);
  ConfineSettings settings{glm::min(a, b), glm::max(a, b), ConfineSettings::Keep::kCamera};
  if (c.keep() == v1::CONFINED_FRAME) settings.keep = ConfineSettings::Keep::kFrame;
  if (c.keep() == v1::CONFINED_GROUND) settings.keep = ConfineSettings::Keep::kGround;
  return settings;
}

ShakeSettings ShakeOf(const v1::Shake& c) {
  ShakeSettings settings{c.amplitude(), c.frequency(), c.seed()};
  for (const v1::Impulse& impulse : c.impulses()) {
    settings.impulses.push_back({impulse.kind(), impulse.amplitude(), impulse.range(),
                                 impulse.frequency(), Seconds(impulse.half_life())});
  }
  return settings;
}

}  // namespace

StageSettings StagesOf(const v1::CameraConfig& camera, const Rig& rig, Axes axes) {
  const v1::Lens usual = WithDefaults(v1::Lens());
  StageSettings stages{
      .fits_near_clip = camera.lens().near_clip() == usual.near_clip(),
      .fits_far_clip = camera.lens().far_clip() == usual.far_clip(),
      .may_leave_level = camera.walls().mode() == v1::WALL_MODE_OFF || camera.lens().orthographic(),
      .escorts_indoors = camera.walls().mode() == v1::WALL_MODE_ESCORT,
      .walls = WallsOf(camera, rig)};
  AddFraming(camera, rig, stages);
  if (camera.has_confine()) stages.confine = ConfineOf(camera.confine(), axes);
  if (camera.has_shake()) stages.shake = ShakeOf(camera.shake());
  return stages;
}

}  // namespace camdirector
