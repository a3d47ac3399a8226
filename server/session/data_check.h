#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/tick_output.h"
#include "world/world_view.h"

namespace camdirector {

/// Looks at how entities move in the first stretch of play, for signs that the game's data is read
/// in the wrong axes or unit. Such data gives pictures that pass every other check.
class DataCheck {
 public:
  /// A warning, at most once.
  std::optional<std::string> Check(const TickOutput& tick);

 private:
  /// An entity that moves, at one look.
  struct Observation {
    Vec3 velocity;        // m/s
    double acceleration;  // m/s^2
  };

  void Look(const WorldView& world);
  std::optional<std::string> Verdict(const v1::SessionConfig& config) const;

  std::optional<Micros> last_look_;
  std::vector<Observation> moving_;
  int looks_ = 0;  // at which something moved
  size_t most_entities_ = 0;
  bool has_heights_ = false;
  Vec3 low_{INFINITY};  // corners of the box round every entity that has been seen
  Vec3 high_{-INFINITY};
  bool done_ = false;
};

}  // namespace camdirector
