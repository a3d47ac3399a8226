// Frames and samples, with a sample's game data and entities.
#include <cmath>

#include "camdirector/view.h"
#include "client.h"

namespace c = camdirector::c;
namespace sdk = camdirector::client;

static_assert(CAMDIRECTOR_FRAME_STALE == static_cast<int>(sdk::FrameState::kStale));
static_assert(CAMDIRECTOR_CONTROL_HELD == static_cast<int>(sdk::Control::kHeld));
static_assert(CAMDIRECTOR_HELD == static_cast<int>(sdk::Sampled::Method::kHeld));
static_assert(CAMDIRECTOR_CLIP_VULKAN == static_cast<int>(sdk::ClipSpace::kVulkan));

namespace {

camdirector_frame FrameOf(const sdk::Frame& frame) {
  const sdk::Lens& lens = frame.pose.lens;
  const sdk::Directions directions = sdk::DirectionsOf(frame.pose);
  const sdk::Replaying replay = frame.replay.value_or(sdk::Replaying());
  return {.feed = frame.feed.c_str(),
          .epoch_label = frame.epoch_label.c_str(),
          .epoch = frame.epoch,
          .shot = frame.shot,
          .time_us = frame.time.count(),
          .shown_us = frame.shown_time().count(),
          .tick = frame.tick,
          .exact_tick = frame.exact_tick,
          .position = c::ToC(frame.pose.position),
          .rotation = c::ToC(frame.pose.rotation),
          .right = c::ToC(directions.right),
          .up = c::ToC(directions.up),
          .forward = c::ToC(directions.forward),
          .axes = static_cast<int32_t>(frame.pose.axes),
          .orthographic = lens.orthographic,
          .fov = lens.fov,
          .horizontal_fov = sdk::HorizontalFov(lens),
          .ortho_size = lens.ortho_size,
          .aspect = lens.aspect,
          .near_clip = lens.near_clip,
          .far_clip = lens.far_clip,
          .focus_distance = lens.focus_distance,
          .pivot = c::ToC(frame.pivot),
          .origin = c::ToC(frame.origin),
          .state = static_cast<int32_t>(frame.state),
          .control = static_cast<int32_t>(frame.control),
          .cut = frame.cut,
          .target_lost = frame.target_lost,
          .out_of_frame = frame.out_of_frame,
          .replaying = frame.replay.has_value(),
          .subject = frame.subject,
          .subject_name = frame.subject_name.c_str(),
          .anchor = frame.anchor ? frame.anchor->entity : 0,
          .camera = frame.camera.c_str(),
          .blend_from = frame.blending ? frame.blending->from.c_str() : "",
          .blend_share = frame.blending ? frame.blending->share : 1,
          .replay_from_us = replay.from.count(),
          .replay_to_us = replay.to.count(),
          .replay_speed = replay.speed,
          .hidden = frame.hidden,
          .worth_showing = frame.worth_showing};
}

bool WriteSample(const sdk::Sampled& sample, camdirector_frame* given) {
  camdirector_frame frame = FrameOf(sample);
  frame.method = static_cast<int32_t>(sample.method);
  frame.margin_us = sample.margin.count();
  return c::Write(frame, given, "sample");
}

bool WriteGameData(const sdk::GameData& data, camdirector_game_data* given) {
  const void* bytes = data.data.empty() ? static_cast<const void*>("") : data.data.data();
  return c::Write({.data = bytes,
                   .bytes = data.data.size(),
                   .time_us = data.time.count(),
                   .epoch = data.epoch,
                   .key = data.key,
                   .restart = data.restart},
                  given, "data");
}

sdk::Sampled& LastSample(c::Client& self) {
  if (!self.sample) throw std::invalid_argument("the last camdirector_sample gave no sample");
  return *self.sample;
}

}  // namespace

bool camdirector_next_frame(camdirector_client* client, camdirector_frame* frame) {
  return c::With(client, [&](c::Client& self) {
    const sdk::Frame* next = self.frames.Next();
    return next != nullptr && c::Write(FrameOf(*next), frame, "frame");
  });
}

bool camdirector_sample(camdirector_client* client, const char* feed, const int64_t* time_us,
                        camdirector_frame* sample) {
  return c::With(client, [&](c::Client& self) {
    const std::string name = c::RequiredText(feed, "feed");
    c::SizeOf(sample, "sample");  // before any game data is taken
    sdk::Spectator& spectator = self.spectator();
    self.sample = time_us != nullptr ? spectator.Sample(name, sdk::GameTime(*time_us))
                                     : spectator.SampleNow(name);
    self.game_data = {};
    self.entities = {};
    self.tags.clear();
    if (!self.sample) return false;
    self.game_data.items.swap(self.sample->game_data);
    self.entities.items = spectator.Entities(*self.sample);
    return WriteSample(*self.sample, sample);
  });
}

bool camdirector_next_game_data(camdirector_client* client, camdirector_game_data* data) {
  return c::With(client, [&](c::Client& self) {
    c::SizeOf(data, "data");  // before an item is passed
    const sdk::GameData* next = self.game_data.Next();
    return next != nullptr && WriteGameData(*next, data);
  });
}

bool camdirector_get_game_data_ahead(camdirector_client* client, camdirector_game_data* data) {
  return c::With(client, [&](c::Client& self) {
    return self.sample && self.sample->next_game_data &&
           WriteGameData(*self.sample->next_game_data, data);
  });
}

bool camdirector_next_entity(camdirector_client* client, camdirector_entity* entity,
                             camdirector_entity_info* info) {
  return c::With(client, [&](c::Client& self) {
    const sdk::Entity* next = self.entities.Next();
    if (next == nullptr) return false;
    c::Write(
        {.id = next->id, .position = c::ToC(next->position), .rotation = c::ToC(next->rotation)},
        entity, "entity");
    if (info == nullptr) return true;
    const sdk::EntityInfo& known = *next->info;
    std::vector<const char*>& tags = self.tags.emplace_back();
    for (const std::string& tag : known.tags) tags.push_back(tag.c_str());
    return c::Write({.name = known.name.c_str(),
                     .tags = tags.data(),
                     .tag_count = tags.size(),
                     .radius = known.radius,
                     .has_weight = true,
                     .has_box = known.box.has_value(),
                     .weight = known.weight,
                     .box = c::ToC(known.box.value_or(sdk::Vec3())),
                     .height = known.height.value_or(0),
                     .origin_share = known.origin_share,
                     .eye_height = known.eye_height.value_or(0)},
                    info, "info");
  });
}

bool camdirector_reanchor(camdirector_client* client, const camdirector_vec3* position,
                          camdirector_frame* sample) {
  return c::With(client, [&](c::Client& self) {
    sdk::Reanchor(LastSample(self), c::FromC(c::Required(position, "position")));
    return WriteSample(LastSample(self), sample);
  });
}

bool camdirector_fit_to_aspect(camdirector_client* client, double aspect,
                               camdirector_frame* sample) {
  return c::With(client, [&](c::Client& self) {
    if (!std::isfinite(aspect) || aspect <= 0)
      throw std::invalid_argument("aspect must be above 0");
    sdk::Pose& pose = LastSample(self).pose;
    pose = sdk::FitToAspect(pose, aspect);
    return WriteSample(LastSample(self), sample);
  });
}

bool camdirector_get_matrices(camdirector_client* client, int32_t clip_space, double view[16],
                              double projection[16]) {
  return c::With(client, [&](c::Client& self) {
    const auto space =
        static_cast<sdk::ClipSpace>(c::Constant(clip_space, CAMDIRECTOR_CLIP_VULKAN, "clip_space"));
    const sdk::Pose& pose = LastSample(self).pose;
    std::ranges::copy(sdk::ViewMatrix(pose, space), &c::Required(view, "view"));
    std::ranges::copy(
        sdk::ProjectionMatrix(pose.lens, pose.lens.near_clip, pose.lens.far_clip, space),
        &c::Required(projection, "projection"));
    return true;
  });
}
