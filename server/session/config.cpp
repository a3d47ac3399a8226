#include "session/config.h"

#include <fmt/format.h>

#include <set>

#include "director/switcher.h"
#include "session/camera_spec.h"

namespace camdirector {
namespace {

constexpr int kMostOutputs = 16;

std::string RigNames() {
  const auto& rigs = *v1::CameraConfig::descriptor()->FindOneofByName("rig");
  std::vector<std::string> names;
  names.reserve(rigs.field_count());
  for (int i = 0; i < rigs.field_count(); ++i) names.push_back(rigs.field(i)->name());
  return fmt::format("{}", fmt::join(names, ", "));
}

bool IsBuiltInOutput(const std::string& name) { return name == kProgram || name == kPreview; }

std::string SlotName(const v1::CameraConfig& camera, uint32_t slot) {
  return fmt::format("{}-{}", camera.name(), slot);
}

size_t CountCameras(const v1::SessionConfig& config) {
  size_t count = 0;
  for (const v1::CameraConfig& camera : config.cameras()) count += std::max(camera.slots(), 1U);
  return count;
}

void CheckPath(const v1::PathRig& path, const std::string& key) {
  if (path.keys().empty()) throw Invalid(key, "needs keys, each with a time and a position");
  for (int i = 1; i < path.keys_size(); ++i) {
    if (path.keys(i).time() - path.keys(i - 1).time() >= 1e-4) continue;
    throw Invalid(fmt::format("{}.keys[{}].time", key, i), "{} is not after {}, the time before it",
                  path.keys(i).time(), path.keys(i - 1).time());
  }
}

/// Refuses settings that the rig could only ignore.
void CheckFraming(const v1::CameraConfig& camera, const std::string& key) {
  if (!camera.has_framing()) return;
  const std::unique_ptr<Rig> rig = RigOf(camera);
  if (!rig->aims()) {
    throw Invalid(key, "is for rigs that aim at a target, which fly and first_person do not");
  }
  if (!rig->composes()) return;
  v1::Framing usable;
  usable.set_safe_area(camera.framing().safe_area());
  if (rig->films() == Rig::Films::kAll) usable.set_foresight(camera.framing().foresight());
  *usable.mutable_offset() = camera.framing().offset();
  CompleteSettings(usable, {}, key);
  if (usable.SerializeAsString() != camera.framing().SerializeAsString()) {
    throw Invalid(key,
                  "group and duel compose by their own keys; here they take only safe_area and "
                  "offset, and group takes foresight");
  }
}

template <typename SteeredRig>
void CheckYawLimits(const SteeredRig& rig, const std::string& key) {
  if (rig.has_min_yaw() != rig.has_max_yaw())
    throw Invalid(key, "needs both min_yaw and max_yaw, or neither");
}

void CheckRelations(const v1::CameraConfig& camera, const std::string& key) {
  if (camera.lens().near_clip() >= camera.lens().far_clip()) {
    throw Invalid(key + ".lens.near_clip", "{} is not below far_clip, which is {}",
                  camera.lens().near_clip(), camera.lens().far_clip());
  }
  if (camera.has_rail() && camera.rail().points_size() < 6) {
    throw Invalid(key + ".rail.points", "needs at least two points");
  }
  if (camera.has_duel() && std::abs(camera.duel().screen_x(0) - camera.duel().screen_x(1)) < 0.01) {
    throw Invalid(key + ".duel.screen_x", "needs two places that differ, such as [-0.4, 0.4]");
  }
  if (camera.walls().mode() == v1::WALL_MODE_ESCORT &&
      (!camera.has_group() || camera.lens().orthographic() || camera.up() == v1::UP_SUBJECT))
    throw Invalid(key + ".walls.mode", "escort is for a group in perspective, with the world's up");
  if (camera.has_duel() && camera.lens().orthographic()) {
    throw Invalid(key + ".lens.orthographic", "duel composes by perspective; use group");
  }
  CheckYawLimits(camera.follow(), key + ".follow");
  CheckYawLimits(camera.orbit(), key + ".orbit");
  CheckYawLimits(camera.fly(), key + ".fly");
  CheckYawLimits(camera.tripod(), key + ".tripod");
  if (camera.tripod().has_min_yaw() && camera.tripod().look_at().empty())
    throw Invalid(key + ".tripod.min_yaw",
                  "limits steering, and only a tripod with look_at is steered");
  if (camera.has_path()) CheckPath(camera.path(), key + ".path");
  CheckFraming(camera, key + ".framing");
}

void CheckForesight(const v1::SessionConfig& config) {
  const auto check = [&](double foresight, const std::string& key) {
    if (foresight <= config.delay()) return;
    throw Invalid(key, "{} s is more than the delay, which is {} s; raise delay", foresight,
                  config.delay());
  };
  for (int i = 0; i < config.cameras_size(); ++i) {
    check(config.cameras(i).framing().foresight(), fmt::format("cameras[{}].framing.foresight", i));
  }
  for (int i = 0; i < config.outputs_size(); ++i) {
    check(config.outputs(i).director().foresight(),
          fmt::format("outputs[{}].director.foresight", i));
  }
}

void CheckComplement(const v1::OutputConfig& output, const v1::SessionConfig& config,
                     const std::string& key) {
  const std::string& name = output.director().complements();
  const auto main = std::ranges::find(config.outputs(), name, &v1::OutputConfig::name);
  const bool listed = main != config.outputs().end();
  if (name == output.name() || (!listed && !IsBuiltInOutput(name)))
    throw Invalid(key, "is {}, which is not another output; try \"program\"", Quoted(name));
  if (listed && !main->director().complements().empty())
    throw Invalid(key, "is {}, which is an inset itself; name a main output", Quoted(name));
}

void CheckShares(const v1::Director& director, const std::string& key) {
  double sum = director.eyes_share();
  std::set<std::string> named;
  for (const v1::CameraShare& share : director.shares()) {
    if (std::ranges::count(director.cameras(), share.camera()) == 0)
      throw Invalid(key, "names {}, which is not among the director's cameras",
                    Quoted(share.camera()));
    if (!named.insert(share.camera()).second)
      throw Invalid(key, "names {} twice", Quoted(share.camera()));
    sum += share.share();
  }
  if (sum > 1 + 1e-9)
    throw Invalid(key, "add up to {:g} with any eyes_share; 1 is all of the time", sum);
}

void CheckDirector(const v1::OutputConfig& output, const v1::SessionConfig& config,
                   const std::string& key) {
  const v1::Director& director = output.director();
  if (!output.sequence().empty()) throw Invalid(key, "cannot go with a sequence; keep one");
  if (director.cameras().empty() && director.has_free_places() && !director.free_places()) {
    throw Invalid(key, "has nothing to show; give it cameras, or free_places");
  }
  if (!director.complements().empty()) CheckComplement(output, config, key + ".complements");
  CheckShares(director, key + ".shares");
}

void CheckReplayRule(const v1::ReplayRule& rule, const v1::SessionConfig& config,
                     const std::string& key) {
  if (rule.kind().empty()) throw Invalid(key, "needs the kind of event, such as kind = \"goal\"");
  if (rule.before() + rule.after() <= config.replay_window()) return;
  throw Invalid(key, "covers {} s, but only {} s are kept; raise replay_window",
                rule.before() + rule.after(), config.replay_window());
}

void CheckReferences(const v1::SessionConfig& config, const std::set<std::string>& cameras) {
  const auto check = [&](const std::string& name, const std::string& key) {
    if (!cameras.contains(name)) throw ConfigError(key, NoSuchCamera(config, name));
  };
  for (int i = 0; i < config.outputs_size(); ++i) {
    const v1::OutputConfig& output = config.outputs(i);
    for (const std::string& name : output.cameras())
      check(name, fmt::format("outputs[{}].cameras", i));
    for (const std::string& name : output.director().cameras())
      check(name, fmt::format("outputs[{}].director.cameras", i));
    for (const std::string& name : output.director().live_cameras())
      check(name, fmt::format("outputs[{}].director.live_cameras", i));
    if (output.has_director())
      CheckDirector(output, config, fmt::format("outputs[{}].director", i));
    for (int rule = 0; rule < output.replays_size(); ++rule) {
      const std::string key = fmt::format("outputs[{}].replays[{}]", i, rule);
      CheckReplayRule(output.replays(rule), config, key);
      if (!output.replays(rule).camera().empty())
        check(output.replays(rule).camera(), key + ".camera");
    }
    for (int step = 0; step < output.sequence_size(); ++step) {
      check(output.sequence(step).camera(),
            fmt::format("outputs[{}].sequence[{}].camera", i, step));
    }
  }
  for (int i = 0; i < config.blends_size(); ++i) {
    const v1::BlendRule& rule = config.blends(i);
    if (!rule.from().empty()) check(rule.from(), fmt::format("blends[{}].from", i));
    if (!rule.to().empty()) check(rule.to(), fmt::format("blends[{}].to", i));
  }
}

}  // namespace

v1::SessionConfig CompleteConfig(v1::SessionConfig config, const Limits& limits) {
  if (!config.level().empty()) {
    throw Invalid("level",
                  "is a path, and the server opens none for a client; send the triangles "
                  "with set_level, or SetLevel in the SDK");
  }
  if (!config.has_public_delay()) config.set_public_delay(limits.min_public_delay);
  CompleteSettings(config, limits, "");
  if (config.public_delay() < limits.min_public_delay) {
    throw Invalid("public_delay", "{} is below the {} s of the server's --min-public-delay",
                  config.public_delay(), limits.min_public_delay);
  }
  if (config.peers().world_min().empty() != config.peers().world_max().empty())
    throw Invalid("peers", "needs both world_min and world_max, or neither");
  if (!config.has_replay_window()) config.set_replay_window(DefaultReplayWindow(config));
  if (config.axes() == v1::AXES_UNSPECIFIED) config.set_axes(v1::AXES_UNITY);
  if (config.cameras().empty()) {
    v1::CameraConfig& overview = *config.add_cameras();
    overview.set_name("overview");
    overview.mutable_group()->set_track_height(true);
    overview.mutable_group()->set_smooth_time(0.6);
  }
  Blame("cameras", [&] { CheckLimit(limits, &Limits::cameras, config.cameras_size(), "cameras"); });
  for (int i = 0; i < config.cameras_size(); ++i) {
    v1::CameraConfig& camera = *config.mutable_cameras(i);
    camera = CompleteCamera(std::move(camera), limits, fmt::format("cameras[{}]", i));
  }
  CheckWhole(config, limits);
  return config;
}

v1::CameraConfig CompleteCamera(v1::CameraConfig camera, const Limits& limits,
                                const std::string& key) {
  if (camera.name().empty()) throw Invalid(key, "needs a name, such as name = \"main\"");
  Blame(key + ".name", [&] {
    CheckName("camera", camera.has_slots() ? SlotName(camera, camera.slots()) : camera.name());
  });
  if (IsBuiltInOutput(camera.name())) {
    throw Invalid(key + ".name", "{} is kept for a switched output; choose another name",
                  Quoted(camera.name()));
  }
  if (camera.rig_case() == v1::CameraConfig::RIG_NOT_SET) {
    throw Invalid(key, "needs a table named after its rig: one of {}", RigNames());
  }
  camera.mutable_lens();
  CompleteSettings(camera, limits, key);
  CheckRelations(camera, key);
  return camera;
}

void CheckWhole(const v1::SessionConfig& config, const Limits& limits) {
  Blame("cameras", [&] { CheckLimit(limits, &Limits::cameras, CountCameras(config), "cameras"); });
  if (config.outputs_size() > kMostOutputs) {
    throw Invalid("outputs", "has {} items; the most is {}", config.outputs_size(), kMostOutputs);
  }
  std::set<std::string> names;
  const auto claim = [&](const std::string& name, std::string_view list, int index) {
    if (names.insert(name).second) return;
    throw Invalid(fmt::format("{}[{}].name", list, index),
                  "another camera or output is named {} too", Quoted(name));
  };
  for (int i = 0; i < config.cameras_size(); ++i) {
    const v1::CameraConfig& camera = config.cameras(i);
    claim(camera.name(), "cameras", i);
    for (uint32_t slot = 1; slot <= camera.slots(); ++slot)
      claim(SlotName(camera, slot), "cameras", i);
  }
  CheckReferences(config, names);
  CheckForesight(config);
  for (int i = 0; i < config.outputs_size(); ++i) {
    const std::string& name = config.outputs(i).name();
    Blame(fmt::format("outputs[{}].name", i), [&] { CheckName("output", name); });
    claim(name, "outputs", i);
  }
}

Feeds FeedsOf(const v1::SessionConfig& config) {
  Feeds feeds;
  for (const v1::CameraConfig& camera : config.cameras()) {
    if (!camera.has_slots()) feeds.names.push_back(camera.name());
    for (uint32_t slot = 1; slot <= camera.slots(); ++slot)
      feeds.names.push_back(SlotName(camera, slot));
    feeds.families.resize(feeds.names.size(), camera.name());
  }
  feeds.names.emplace_back(kProgram);
  feeds.names.emplace_back(kPreview);
  for (const v1::OutputConfig& output : config.outputs()) {
    if (!IsBuiltInOutput(output.name())) feeds.names.push_back(output.name());
  }
  for (const std::string& name : feeds.names) feeds.places.emplace(name, feeds.places.size());
  return feeds;
}

size_t CountFeeds(const v1::SessionConfig& config) {
  return CountCameras(config) + 2 + config.outputs_size();
}

double DelayFor(v1::Role role, const v1::SessionConfig& config) {
  return config.delay() + (role == v1::ROLE_SPECTATOR ? config.public_delay() : 0);
}

double DefaultReplayWindow(const v1::SessionConfig& config) { return config.delay() > 0 ? 60 : 10; }

/// Game data tells at least as much as the entities do.
bool SpectatorsGetGameData(const v1::SessionConfig& config) {
  return config.has_spectator_game_data() ? config.spectator_game_data()
                                          : config.spectator_entities();
}

Micros ForesightOf(const v1::Director& director, const v1::SessionConfig& config) {
  constexpr double kEnough = 8;  // s
  return ToMicros(
      Seconds(director.has_foresight() ? director.foresight() : std::min(config.delay(), kEnough)));
}

Micros LongestForesight(const v1::SessionConfig& config) {
  Micros longest{0};
  for (const v1::CameraConfig& camera : config.cameras())
    longest = std::max(longest, ToMicros(Seconds(camera.framing().foresight())));
  for (const v1::OutputConfig& output : config.outputs()) {
    if (output.has_director()) longest = std::max(longest, ForesightOf(output.director(), config));
  }
  return longest;
}

Axes AxesOf(v1::Axes axes) {
  return axes == v1::AXES_UNSPECIFIED ? Axes::kUnity : static_cast<Axes>(axes);
}

const v1::CameraConfig* FindCamera(const v1::SessionConfig& config, std::string_view name) {
  for (const v1::CameraConfig& camera : config.cameras()) {
    if (camera.name() == name) return &camera;
  }
  return nullptr;
}

Refusal NoSuchCamera(const v1::SessionConfig& config, std::string_view name) {
  std::vector<std::string> names;
  for (const v1::CameraConfig& camera : config.cameras()) {
    names.push_back(camera.has_slots()
                        ? SlotName(camera, 1) + " to " + SlotName(camera, camera.slots())
                        : camera.name());
  }
  return {v1::CODE_NOT_FOUND, "there is no camera {}; the cameras are {}", Quoted(name),
          fmt::join(names, ", ")};
}

}  // namespace camdirector
