#include "session/output_spec.h"

#include <algorithm>

#include "session/camera_spec.h"
#include "session/config.h"
#include "session/values.h"

namespace camdirector {
namespace {

Transition TransitionOf(const v1::BlendRule& rule) {
  return {Seconds(rule.duration()), rule.curve() == v1::CURVE_UNSPECIFIED
                                        ? Curve::kEaseInOut
                                        : static_cast<Curve>(rule.curve())};
}

/// The places of the camera with a name, or of a template's slots.
std::vector<size_t> CamerasNamed(const std::string& name, const Feeds& feeds) {
  std::vector<size_t> places;
  for (size_t i = 0; i < feeds.cameras(); ++i) {
    if (feeds.names[i] == name || feeds.families[i] == name) places.push_back(i);
  }
  return places;
}

std::vector<size_t> PlacesNamed(const google::protobuf::RepeatedPtrField<std::string>& names,
                                const Feeds& feeds) {
  std::vector<size_t> places;
  for (const std::string& name : names) {
    for (const size_t place : CamerasNamed(name, feeds)) {
      if (std::ranges::find(places, place) == places.end()) places.push_back(place);
    }
  }
  return places;
}

DirectorSettings DirectorWithoutCameras(const v1::Director& c, const v1::SessionConfig& config) {
  DirectorSettings settings{
      .targets = FilterOf(c.targets()),
      .focus = If(c.has_focus(), FilterOf(c.focus())),
      .free_places = c.has_free_places() ? c.free_places() : c.cameras().empty(),
      .foresight = ForesightOf(c, config),
      .min_shot = Seconds(c.min_shot()),
      .max_shot = Seconds(c.max_shot()),
      .lead_in = ToMicros(Seconds(c.lead_in())),
      .lead_out = ToMicros(Seconds(c.lead_out())),
      .height = c.subject_height(),
      .battle_range = c.battle_range(),
      .min_fov = c.min_fov(),
      .max_fov = c.max_fov(),
      .max_speed = c.max_speed(),
      .lens = LensOf(WithDefaults(v1::Lens())),
      .resume_after = Seconds(c.resume_after()),
      // An inset with the same seed as its main output would often choose the same place.
      .seed = c.complements().empty() ? c.seed() : ~c.seed(),
      .complements = c.complements(),
      .eyes_share = c.eyes_share()};
  for (const v1::OutputConfig& main : config.outputs()) {
    if (main.name() != c.complements()) continue;
    if (!c.has_targets()) settings.targets = FilterOf(main.director().targets());
    if (!c.has_focus() && main.director().has_focus())
      settings.focus = FilterOf(main.director().focus());
  }
  for (const v1::EventRule& rule : c.events())
    settings.importances[rule.kind()] = rule.importance();
  return settings;
}

DirectorSettings DirectorOf(const v1::Director& c, const CameraTable& table) {
  DirectorSettings settings = DirectorWithoutCameras(c, *table.config());
  for (const v1::CameraShare& share : c.shares()) {
    settings.shares.push_back({.share = share.share()});
    for (const size_t place : CamerasNamed(share.camera(), *table.feeds()))
      settings.shares.back().cameras.push_back(table.handles()[place]);
  }
  const bool live = settings.foresight < std::chrono::seconds(2) && !c.live_cameras().empty();
  settings.free_places = settings.free_places && !live;
  for (const size_t place : PlacesNamed(live ? c.live_cameras() : c.cameras(), *table.feeds()))
    settings.cameras.push_back(table.handles()[place]);
  return settings;
}

std::vector<size_t> Candidates(const v1::OutputConfig& output, const Feeds& feeds) {
  std::vector<size_t> places = PlacesNamed(output.cameras(), feeds);
  for (size_t i = 0; output.cameras().empty() && i < feeds.cameras(); ++i) places.push_back(i);
  return places;
}

/// Complete, also for `program` and `preview` where the config does not list them.
v1::OutputConfig ConfigOfOutput(const v1::SessionConfig& config, const std::string& name) {
  const auto listed = std::ranges::find(config.outputs(), name, &v1::OutputConfig::name);
  if (listed != config.outputs().end()) return *listed;
  v1::OutputConfig output;
  output.set_name(name);
  CompleteSettings(output, {}, "");
  return output;
}

}  // namespace

OutputSpec SpecOfOutput(const CameraTable& table, const std::string& name) {
  const v1::SessionConfig& config = *table.config();
  const Feeds& feeds = *table.feeds();
  const std::span<const CameraHandle> handles = table.handles();
  const v1::OutputConfig output = ConfigOfOutput(config, name);
  const std::vector<size_t> candidates = Candidates(output, feeds);
  const bool starts_on_second =
      name == kPreview && output.cameras().empty() && candidates.size() > 1;
  OutputSpec spec{.selector = {.first = handles[candidates[starts_on_second ? 1 : 0]],
                               .loop = output.loop(),
                               .patience = Seconds(output.patience())}};
  for (const v1::SequenceStep& step : output.sequence()) {
    for (const size_t place : CamerasNamed(step.camera(), feeds)) {
      spec.selector.sequence.push_back({handles[place], Seconds(step.hold())});
    }
  }
  if (output.has_director()) spec.director = DirectorOf(output.director(), table);
  spec.director_enabled = output.director().enabled();
  // A preview shows at once what was asked for, with or without a target.
  if (name == kPreview) return spec;
  for (const size_t place : candidates) {
    const v1::CameraConfig& camera = *FindCamera(config, feeds.families[place]);
    if (camera.has_priority()) spec.selector.ranked.push_back({handles[place], camera.priority()});
  }
  for (const v1::BlendRule& rule : config.blends()) {
    spec.rules.push_back({rule.from(), rule.to(), TransitionOf(rule)});
  }
  return spec;
}

DirectorSettings DirectorOfProgram(const v1::SessionConfig& config) {
  return DirectorWithoutCameras(
      WithDefaults(ConfigOfOutput(config, std::string(kProgram)).director()), config);
}

std::optional<Transition> TransitionOf(const v1::Take& take) {
  if (!take.has_duration()) return std::nullopt;
  v1::BlendRule rule;
  rule.set_duration(take.duration());
  rule.set_curve(take.curve());
  CompleteSettings(rule, {}, "take");
  return TransitionOf(rule);
}

}  // namespace camdirector
