#pragma once

#include <set>
#include <string>
#include <string_view>

namespace camdirector {

/// Some of what a tick has to show. A node of a cluster gets only what its watchers use.
struct TickParts {
  std::set<std::string, std::less<>> feeds;
  bool every_feed = false;
  bool entities = false;
  bool level = false;

  bool HasFeed(std::string_view feed) const { return every_feed || feeds.contains(feed); }

  /// Watchers may ask for any name, so past a bound it has them all.
  void AddFeed(const std::string& feed);
  void Add(const TickParts& other);

  bool operator==(const TickParts&) const = default;
};

}  // namespace camdirector
