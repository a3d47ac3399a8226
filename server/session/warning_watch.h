#pragma once

#include <map>
#include <string>
#include <vector>

#include "session/data_check.h"
#include "session/tick_output.h"

namespace camdirector {

/// Puts into words what is wrong with the pictures, or with the game's data, once for each cause.
/// A `Session` watches all its cameras for the publishers and operators. `render` and `score` watch
/// the feed that they were asked for.
class WarningWatch {
 public:
  /// What is new on this tick. With a feed, only of the camera that it shows.
  std::vector<std::string> Check(const TickOutput& tick, std::string_view feed = "");

 private:
  void Describe(const TickOutput& tick, size_t camera, const Picture& picture,
                std::vector<std::string>& warnings);

  struct Told {
    std::string config;  // serialised; a camera that has been edited is told of again
    uint8_t faults = 0;
    std::shared_ptr<const v1::SessionConfig> compared_with;
  };

  DataCheck data_;
  std::map<std::string, Told, std::less<>> told_;  // by camera, with a template's slots as one
};

}  // namespace camdirector
