#pragma once

#include <unordered_map>

#include "rigs/target_picker.h"

namespace camdirector {

/// A group's own weights and radii for some of its members. The rules are indexed by what they
/// match, so finding an entity's takes no longer among hundreds of them than among a few.
class MemberRules {
 public:
  struct Rule {
    double weight = 1;             // multiplies the game's
    std::optional<double> radius;  // m; replaces the game's
  };

  void Add(const TargetFilter& targets, const Rule& rule);

  /// The first that was added of those that match. Null if none does.
  const Rule* Find(EntityId id, const EntityInfo& info) const;

  bool empty() const { return rules_.empty(); }

 private:
  std::vector<Rule> rules_;

  // Each gives the place in `rules_` of the first rule that matches.
  std::unordered_map<EntityId, size_t> by_id_;
  std::unordered_map<std::string, size_t> by_name_;
  std::unordered_map<std::string, size_t> by_tag_;
  size_t for_anyone_ = SIZE_MAX;
};

}  // namespace camdirector
