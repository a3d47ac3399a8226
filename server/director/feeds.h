#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace camdirector {

/// The names of a session's feeds, in the order of a tick's pictures: first its cameras, with each
/// slot of a template, and then its outputs. It never changes; a new config makes a new one.
struct Feeds {
  std::vector<std::string> names;
  std::vector<std::string> families;  // for each camera, the name that the config gives it
  std::map<std::string, size_t, std::less<>> places;

  size_t cameras() const { return families.size(); }
  std::span<const std::string> outputs() const { return std::span(names).subspan(cameras()); }

  std::optional<size_t> Find(std::string_view name) const {
    const auto found = places.find(name);
    return found != places.end() ? std::optional(found->second) : std::nullopt;
  }

  std::optional<size_t> FindCamera(std::string_view name) const {
    const std::optional<size_t> place = Find(name);
    return place < cameras() ? place : std::nullopt;
  }

  bool HasOutput(std::string_view name) const { return Find(name) >= cameras(); }

  /// The name in the config of a camera, a template, or a slot's template.
  std::string FamilyOf(const std::string& name) const {
    const std::optional<size_t> place = FindCamera(name);
    return place ? families[*place] : name;
  }
};

}  // namespace camdirector
