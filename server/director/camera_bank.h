#pragma once

#include <map>
#include <span>
#include <string>

#include "rigs/camera.h"

namespace camdirector {

/// A session's feeds: first its cameras, with each slot of a template, and then its outputs.
struct Feeds {
  std::vector<std::string> names;
  std::vector<std::string> families;  // for each camera, the name that the config gives it
  std::map<std::string, int, std::less<>> places;

  size_t cameras() const { return families.size(); }

  /// -1 if there is none.
  int Find(std::string_view name) const {
    const auto found = places.find(name);
    return found != places.end() ? found->second : -1;
  }
  int FindCamera(std::string_view name) const {
    const int place = Find(name);
    return place < static_cast<int>(cameras()) ? place : -1;
  }
};

/// Stands for the name of a director's own camera. No configured one can have it.
inline constexpr std::string_view kFreePlace = "(free)";

/// Every camera's picture on one tick.
struct CameraBank {
  const Feeds& feeds;
  std::span<const Picture> pictures;
  const Picture* free = nullptr;  // of the output's own director

  /// Null if there is no such camera.
  const Picture* Find(std::string_view name) const {
    if (name == kFreePlace) return free;
    const int place = feeds.FindCamera(name);
    return place >= 0 ? &pictures[place] : nullptr;
  }

  /// The first camera whose subject is that entity. Empty if there is none.
  std::string Filming(EntityId subject) const {
    for (size_t place = 0; subject != 0 && place < feeds.cameras(); ++place) {
      if (pictures[place].subject == subject) return feeds.names[place];
    }
    return "";
  }
  bool HasTarget(std::string_view name) const {
    const Picture* picture = Find(name);
    return picture != nullptr && !picture->target_lost;
  }
};

}  // namespace camdirector
