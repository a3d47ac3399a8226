#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "math/game_time.h"

namespace camdirector {

/// How to read tables that are in their owner's words. The command line's flags fill it in.
struct TableOptions {
  struct TagRule {
    std::string pattern;  // for an entity's name, as in a shell
    std::string tags;     // separated by |
  };

  /// From our name of a column to the file's. Several are joined; none leaves the column out.
  std::map<std::string, std::vector<std::string>, std::less<>> columns;
  std::optional<double> rate;  // Hz, if times count frames
  std::optional<double> unit;  // m, if positions are not in the unit of the axes
  std::vector<TagRule> tag_rules;
  Seconds bridged_gap{0};  // an entity stays present through a gap in its rows of up to this

  // Each takes the items of a flag, and throws `std::invalid_argument` for a bad one.
  void AddColumns(const std::vector<std::string>& items);
  void AddTagRules(const std::vector<std::string>& items);

  bool given() const {
    return !columns.empty() || rate || unit || !tag_rules.empty() || bridged_gap.count() > 0;
  }
};

}  // namespace camdirector
