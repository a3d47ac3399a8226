#include "formats/table_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr std::array kOwnColumns{"time",
                                 "entity",
                                 "x",
                                 "y",
                                 "z",
                                 "qx",
                                 "qy",
                                 "qz",
                                 "qw",
                                 "tags",
                                 "entity_height",
                                 "origin_share",
                                 "eye_height",
                                 "aim_qx",
                                 "aim_qy",
                                 "aim_qz",
                                 "aim_qw",
                                 "kind",
                                 "subject",
                                 "object",
                                 "importance"};

std::pair<std::string, std::string> SidesOf(const std::string& item, std::string_view flag,
                                            std::string_view example) {
  const size_t equals = item.find('=');
  if (equals == std::string::npos)
    throw std::invalid_argument(
        fmt::format("{} has {}; write each item as in {}", flag, Quoted(item), example));
  return {boost::trim_copy(item.substr(0, equals), std::locale::classic()),
          boost::trim_copy(item.substr(equals + 1), std::locale::classic())};
}

}  // namespace

void TableOptions::AddColumns(const std::vector<std::string>& items) {
  for (const std::string& item : items) {
    auto [ours, theirs] = SidesOf(item, "--columns", "x=posX");
    boost::to_lower(ours, std::locale::classic());
    if (std::ranges::find(kOwnColumns, ours) == kOwnColumns.end()) {
      throw std::invalid_argument(fmt::format("--columns has {}; before each = write one of {}",
                                              Quoted(item), fmt::join(kOwnColumns, ", ")));
    }
    const bool joins = ours == "entity" || ours == "tags";
    std::vector<std::string> names;
    boost::split(names, theirs, [&](char c) { return joins && c == '+'; });
    for (std::string& name : names) boost::trim(name, std::locale::classic());
    std::erase(names, "");
    if (names.empty() && (ours == "time" || ours == "x" || ours == "kind"))
      throw std::invalid_argument(fmt::format("--columns leaves out {}, which is needed", ours));
    if (!columns.emplace(ours, std::move(names)).second)
      throw std::invalid_argument(fmt::format("--columns names {} twice", ours));
  }
}

void TableOptions::AddTagRules(const std::vector<std::string>& items) {
  for (const std::string& item : items) {
    auto [pattern, tags] = SidesOf(item, "--tags", "ball=ball,*=player");
    tag_rules.push_back({std::move(pattern), std::move(tags)});
  }
}

}  // namespace camdirector
