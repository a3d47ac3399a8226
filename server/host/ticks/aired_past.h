#pragma once

#include <deque>

#include "camdirector/v1/api.pb.h"
#include "session/tick_output.h"

namespace camdirector {

/// The events and shots that one tier has been shown in the replay window, for those who were not
/// watching. `LiveSession` keeps the crew's, and `SessionHost` the spectators'.
class AiredPast {
 public:
  void Add(const TickOutput& tick);
  void Describe(v1::Past& past) const;

  // For a `SavedShow`.
  std::string Save() const;
  void Restore(std::string_view saved);

 private:
  void AddShot(const TickOutput& tick, size_t place);
  void Forget(Micros before);

  uint32_t epoch_ = 0;
  Micros time_{0};
  std::deque<v1::PastEvent> events_;
  std::map<std::string, std::deque<v1::PastShot>, std::less<>> shots_;  // by output
};

}  // namespace camdirector
