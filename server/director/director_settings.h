#pragma once

#include <map>
#include <string>
#include <vector>

#include "director/camera_handle.h"
#include "rigs/target_picker.h"

namespace camdirector {

/// The share of a director's time that some of its cameras should get between them.
struct CameraShare {
  std::vector<CameraHandle> cameras;
  double share = 0;

  bool operator==(const CameraShare&) const = default;
};

/// How a clip of the past should start, so that a viewer knows whom it is about.
struct Opening {
  EntityId subject = 0;  // 0 for anyone
  Micros until{0};       // it should be in the picture from the start until then
  bool may_escort = false;

  bool operator==(const Opening&) const = default;
};

struct DirectorSettings {
  TargetFilter targets;
  std::optional<TargetFilter> focus;
  std::vector<CameraHandle> cameras;  // with each slot of a template
  bool free_places = true;
  Micros foresight{0};
  Seconds min_shot{0};
  Seconds max_shot{0};
  Micros lead_in{0};
  Micros lead_out{0};
  double height = 0;                          // m, of a subject that has no height of its own
  double battle_range = 0;                    // m
  double min_fov = 0;                         // degrees
  double max_fov = 0;                         // degrees
  double max_speed = 0;                       // m/s
  Lens lens;                                  // of its own camera
  std::map<std::string, double> importances;  // by kind of event
  Seconds resume_after{0};
  uint32_t seed = 0;
  std::string complements;  // the output whose inset it directs, or empty
  double eyes_share = 0;    // of its time
  std::vector<CameraShare> shares;
  int first_scouts = 12;  // free places to try for a plan that is needed at once
  Opening opening;

  double ImportanceOf(const GameEvent& event) const {
    const auto rule = importances.find(event.kind);
    return rule != importances.end() ? rule->second : event.importance;
  }
  bool operator==(const DirectorSettings&) const = default;
};

/// An operator's limits on whom a director shows.
struct Restriction {
  std::optional<TargetFilter> only;
  std::optional<TargetFilter> exclude;

  bool Allows(EntityId id, const EntityInfo& info) const {
    return (!only || only->Rank(id, info)) && !(exclude && exclude->Rank(id, info));
  }
  bool operator==(const Restriction&) const = default;
};

}  // namespace camdirector
