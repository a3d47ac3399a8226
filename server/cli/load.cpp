#include "cli/load.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <set>

#include "cli/terminal.h"
#include "formats/csv_table.h"
#include "formats/events_csv.h"
#include "formats/presets.h"
#include "formats/trace_csv.h"
#include "formats/trace_lives.h"
#include "session/config.h"
#include "session/level_upload.h"
#include "session/refusal.h"

namespace camdirector {

LoadedConfig LoadConfig(const ConfigFlags& flags, const Limits& limits, TextFile file) {
  std::vector<std::string> overrides = flags.overrides;
  if (!flags.axes.empty()) overrides.push_back("axes=" + flags.axes);
  if (!flags.file.empty()) file = ReadTextFile(flags.file, kMostConfigBytes);
  for (const Preset& preset : Presets()) {
    if (preset.name == flags.preset) file = {"preset " + flags.preset, std::string(preset.toml)};
  }
  return ReadConfig(file, overrides, limits);
}

std::shared_ptr<const LevelFile> LoadLevel(const ConfigFlags& flags, const LoadedConfig& loaded,
                                           const Limits& limits) {
  if (flags.level.empty() && loaded.level.empty()) return nullptr;
  const std::string path =
      flags.level.empty()
          ? (std::filesystem::path(flags.file).parent_path() / loaded.level).string()
          : flags.level;
  auto level = std::make_shared<LevelFile>(
      ReadLevel(ReadTextFile(path, kMostLevelBytes), limits.level_triangles));
  // The protocol carries only UTF-8.
  const std::string whole = std::filesystem::absolute(path).lexically_normal().string();
  if (google::protobuf::internal::IsStructurallyValidUTF8(whole)) level->path = whole;
  level->placement = loaded.config.gltf_placement();
  try {
    // So that what a session would refuse is told with the file's name.
    const Axes axes = AxesOf(loaded.config.axes());
    LevelUpload().Add(LevelMessage(*level, axes).set_level(), axes, limits);
  } catch (const Refusal& refusal) {
    throw FileError(path, 0, "{}", refusal.what());
  }
  return level;
}

TableOptions OptionsOf(const TableFlags& flags) {
  TableOptions options{
      .rate = flags.rate, .unit = flags.unit, .bridged_gap = Seconds(flags.bridge_gaps)};
  options.AddColumns(flags.columns);
  options.AddTagRules(flags.tags);
  return options;
}

Match LoadMatch(const MatchFlags& flags, const LoadedConfig& loaded) {
  Progress progress("reading " + flags.trace);
  progress.Show(std::nullopt);
  const TableOptions options = OptionsOf(flags.table);
  Match match = ReadTrace(ReadTextFile(flags.trace, kMaxTableBytes), options);
  for (const std::string& warning : match.warnings) Warn(warning);
  if (const auto warning = WarningOfGaps(match)) Warn(*warning);
  match.level = LoadLevel(flags.config, loaded, kOfflineLimits);
  if (!flags.events.empty()) {
    for (const std::string& warning :
         ReadEvents(ReadTextFile(flags.events, kMaxTableBytes), match, options)) {
      Warn(warning);
    }
  }
  return match;
}

std::optional<std::string> SecretFromEnvironment() {
  const char* secret = std::getenv("CAMDIRECTOR_SECRET");
  return secret != nullptr ? std::optional<std::string>(secret) : std::nullopt;
}

void WarnOfUnmatchedTargets(const v1::SessionConfig& config, const Match& match) {
  std::set<std::string> tags;
  std::set<std::string> names;
  std::set<EntityId> ids;
  for (const TraceEntity& entity : match.entities) {
    for (const auto& set : entity.tag_sets) tags.insert(set.begin(), set.end());
    names.insert(entity.name);
    ids.insert(entity.id);
  }
  for (const v1::CameraConfig& camera : config.cameras()) {
    const auto warn = [&](std::string_view kind, const std::string& item) {
      Warn(fmt::format("camera {} targets the {} {}, which matches no entity in the trace",
                       Quoted(camera.name()), kind, item));
    };
    for (const std::string& tag : camera.targets().tags()) {
      if (!tags.contains(tag)) warn("tag", Quoted(tag));
    }
    for (const std::string& name : camera.targets().names()) {
      if (!names.contains(name)) warn("name", Quoted(name));
    }
    for (const EntityId id : camera.targets().ids()) {
      if (!ids.contains(id)) warn("id", std::to_string(id));
    }
  }
}

v1::Axes AxesNamed(const std::string& name) {
  v1::Axes axes = v1::AXES_UNSPECIFIED;
  v1::Axes_Parse("AXES_" + boost::to_upper_copy(name, std::locale::classic()), &axes);
  return axes;
}

}  // namespace camdirector
