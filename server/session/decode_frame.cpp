#include "session/decode_frame.h"

namespace camdirector {
namespace {

Shot DecodeShot(const v1::Frame& frame) {
  const v1::Quat& q = frame.rotation();
  const v1::Anchor& anchor = frame.anchor();
  Shot shot{.pose = {VectorOf(frame.position()), Quat(q.w(), q.x(), q.y(), q.z())},
            .lens = {.fov = frame.fov(),
                     .aspect = frame.aspect(),
                     .orthographic = frame.has_ortho_size(),
                     .ortho_size = frame.ortho_size(),
                     .near_clip = frame.near_clip(),
                     .far_clip = frame.far_clip(),
                     .focus_distance = frame.focus_distance()},
            .pivot = VectorOf(frame.pivot()),
            .anchor = {anchor.entity(), VectorOf(anchor.position()), anchor.position_weight(),
                       anchor.aim_weight()}};
  shot.hidden = frame.hidden();
  if (frame.has_turn_range())
    shot.turn_range = {frame.turn_range().min_pitch(), frame.turn_range().max_pitch()};
  return shot;
}

}  // namespace

Picture DecodePicture(const v1::Frame& frame, const Feeds& feeds) {
  return {.shot = DecodeShot(frame),
          .shot_number = frame.shot(),
          .cut = frame.cut(),
          .target_lost = frame.target_lost(),
          .out_of_frame = frame.out_of_frame(),
          .subject = frame.subject(),
          .subject_info = std::make_shared<const EntityInfo>(EntityInfo{frame.subject_name()}),
          .input_number = frame.input_number(),
          .camera = PlaceInPicture(feeds.FindCamera(frame.camera())),
          .blend_from = PlaceInPicture(feeds.FindCamera(frame.blending().from())),
          .blend_share = frame.has_blending() ? frame.blending().share() : 1,
          .control = static_cast<Control>(frame.control()),
          .worth_showing = frame.worth_showing()};
}

ReplayClock DecodeReplay(const v1::Replaying& message) {
  return {Micros(message.time_us()), Micros(message.from_us()), Micros(message.to_us()),
          message.speed()};
}

}  // namespace camdirector
