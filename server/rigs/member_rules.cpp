#include "rigs/member_rules.h"

#include <algorithm>

namespace camdirector {

void MemberRules::Add(const TargetFilter& targets, const Rule& rule) {
  const size_t place = rules_.size();
  rules_.push_back(rule);
  for (const EntityId id : targets.ids) by_id_.emplace(id, place);
  for (const std::string& name : targets.names) by_name_.emplace(name, place);
  for (const std::string& tag : targets.tags) by_tag_.emplace(tag, place);
  if (targets == TargetFilter()) for_anyone_ = std::min(for_anyone_, place);
}

const MemberRules::Rule* MemberRules::Find(EntityId id, const EntityInfo& info) const {
  size_t first = info.box ? SIZE_MAX : for_anyone_;
  const auto look_up = [&](const auto& index, const auto& key) {
    if (const auto found = index.find(key); found != index.end())
      first = std::min(first, found->second);
  };
  look_up(by_id_, id);
  look_up(by_name_, info.name);
  for (const std::string& tag : info.tags) look_up(by_tag_, tag);
  return first < rules_.size() ? &rules_[first] : nullptr;
}

}  // namespace camdirector
