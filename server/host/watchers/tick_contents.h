#pragma once

#include <string_view>

namespace camdirector {

/// What one subscription or request uses of a tick.
struct Need {
  std::string_view feed;  // empty for none
  bool entities = false;
  bool level = false;
};

/// For a room whose ticks may hold only what its watchers were known to need. It says which, and a
/// watcher waits for a tick that has the rest.
class TickContents {
 public:
  virtual ~TickContents() = default;
  virtual bool Has(const Need& need) const = 0;
};

}  // namespace camdirector
