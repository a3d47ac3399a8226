#include "formats/config_toml.h"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>

#include "formats/toml_message.h"
#include "session/config.h"
#include "session/settings.h"

namespace camdirector {
namespace {

constexpr size_t kMostDotsInALine = 500;

/// Each dot in a key is a level of nesting, and toml++ sets no limit on those.
void CheckDots(const std::string& file, std::string_view text) {
  size_t line = 1;
  size_t dots = 0;
  for (const char c : text) {
    if (c == '\n') {
      ++line;
      dots = 0;
    } else if (c == '.' && ++dots > kMostDotsInALine) {
      throw FileError(file, line, "the line has over {} dots; split it", kMostDotsInALine);
    }
  }
}

toml::table Parse(const TextFile& file) {
  if (file.text.size() > kMostConfigBytes) {
    throw FileError(file.name, 0, "is over the limit of {} bytes", kMostConfigBytes);
  }
  const std::string_view text = Utf8Text(file);
  CheckDots(file.name, text);
  try {
    return toml::parse(text, file.name);
  } catch (const toml::parse_error& error) {
    const size_t line = error.source().begin.line;
    std::vector<std::string> lines;
    boost::split(lines, text, [](char c) { return c == '\n'; });
    const std::string shown = line - 1 < lines.size() ? boost::trim_copy(lines[line - 1]) : "";
    throw FileError(file.name, line, "{} is not valid TOML. {}", Quoted(shown),
                    error.description());
  }
}

/// A table of one key, `value`, whose nodes remember the flag that they came from.
toml::table ParseValue(const std::string& text, const std::string& flag) {
  try {
    return Parse({flag, "value = " + text});
  } catch (const FileError&) {
    // A shell takes the quotes off a word.
    std::ostringstream quoted;
    quoted << toml::table{{"value", text}};
    return Parse({flag, quoted.str()});
  }
}

/// By its name, or else by its place in the list, from 0.
toml::table& ItemOf(toml::array& items, const std::string& list, const std::string& name,
                    const std::string& flag) {
  for (toml::node& item : items) {
    if ((*item.as_table())["name"] == name) return *item.as_table();
  }
  for (size_t i = 0; i < items.size(); ++i) {
    if (std::to_string(i) == name) return *items[i].as_table();
  }
  throw FileError(flag, 0, "there is no {0} among the {1}; write {1}.NAME.KEY=VALUE", Quoted(name),
                  list);
}

void Override(toml::table& root, const std::string& assignment) {
  const std::string flag = "--set " + assignment;
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw FileError(flag, 0, "write KEY=VALUE");
  CheckDots(flag, assignment);
  std::vector<std::string> path;
  boost::split(path, boost::trim_copy(assignment.substr(0, equals)),
               [](char c) { return c == '.'; });

  toml::table* table = &root;
  for (size_t i = 0; i + 1 < path.size(); ++i) {
    if (!table->contains(path[i])) {
      table->insert(path[i], std::move(*ParseValue("{}", flag).get("value")));
    }
    toml::node& node = *table->get(path[i]);
    if (node.is_array_of_tables() && i + 2 < path.size()) {
      table = &ItemOf(*node.as_array(), path[i], path[i + 1], flag);
      ++i;
    } else if (node.is_table()) {
      table = node.as_table();
    } else {
      throw FileError(flag, 0, "{} is not a table; a camera's keys are cameras.NAME.KEY",
                      Quoted(path[i]));
    }
  }
  toml::table value = ParseValue(assignment.substr(equals + 1), flag);
  table->insert_or_assign(path.back(), std::move(*value.get("value")));
}

/// The place of a key, or of the nearest table round it that was written.
KeyPlace PlaceOf(std::string key, const KeyPlaces& places, const std::string& file) {
  while (!key.empty()) {
    if (const auto found = places.find(key); found != places.end()) return found->second;
    const size_t dot = key.rfind('.');
    key.resize(dot == std::string::npos ? 0 : dot);
  }
  return {file};
}

}  // namespace

LoadedConfig ReadConfig(const TextFile& file, const std::vector<std::string>& overrides,
                        const Limits& limits) {
  toml::table table = Parse(file);
  for (const std::string& assignment : overrides) Override(table, assignment);
  v1::SessionConfig config;
  const KeyPlaces places = FillFromToml(table, file.name, config);
  const std::string level = std::exchange(*config.mutable_level(), "");
  table.erase("level");
  try {
    std::ostringstream text;
    text << table;
    return {CompleteConfig(std::move(config), limits), text.str(), level, table.contains("axes")};
  } catch (const ConfigError& error) {
    const KeyPlace place = PlaceOf(error.key(), places, file.name);
    throw FileError(place.source, place.line, "{}", error.what());
  }
}

v1::CameraConfig ReadCamera(const TextFile& file) {
  v1::CameraConfig camera;
  FillFromToml(Parse(file), file.name, camera);
  return camera;
}

}  // namespace camdirector
