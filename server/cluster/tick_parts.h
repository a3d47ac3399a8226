#pragma once

#include <set>
#include <string>
#include <string_view>
#include <tuple>

#include "host/watchers/tick_contents.h"

namespace camdirector {

/// Some of what a tick has to show. A node of a cluster gets only what its watchers use.
struct TickParts final : TickContents {
  std::set<std::string, std::less<>> feeds;
  bool every_feed = false;
  bool entities = false;
  bool level = false;

  bool Has(const Need& need) const override {
    return (need.feed.empty() || HasFeed(need.feed)) && (entities || !need.entities) &&
           (level || !need.level);
  }
  bool HasFeed(std::string_view feed) const { return every_feed || feeds.contains(feed); }

  /// Watchers may ask for any name, so past a bound it has them all.
  void Add(const Need& need);

  static TickParts Everything();

  bool operator==(const TickParts& other) const {
    return std::tie(feeds, every_feed, entities, level) ==
           std::tie(other.feeds, other.every_feed, other.entities, other.level);
  }
};

}  // namespace camdirector
