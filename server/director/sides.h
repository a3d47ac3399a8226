#pragma once

#include <algorithm>
#include <span>

#include "world/entity.h"

namespace camdirector {

/// An entity's team: the first of its tags that some of the contestants lack. Empty if there is
/// none.
inline std::string SideOf(const EntityInfo& info, std::span<const EntityInfo* const> contestants) {
  for (const std::string& tag : info.tags) {
    const auto lacks = [&](const EntityInfo* other) {
      return std::ranges::find(other->tags, tag) == other->tags.end();
    };
    if (std::ranges::any_of(contestants, lacks)) return tag;
  }
  return "";
}

}  // namespace camdirector
