#pragma once

#include <set>

#include "host/watchers/tick_encoder.h"

namespace camdirector {

// Describes what a relayed tick holds. `ClusterRoom` and `OwnerLinks` add up the parts that
// watchers use, `TickWriter` sends those, and `TickReader` reports which came.

/// Some of what a tick has to show. A node of a cluster gets only what its watchers use.
struct TickParts final : TickContents {
  std::set<std::string, std::less<>> feeds;
  bool every_feed = false;
  bool entities = false;
  bool level = false;
  bool game_data = false;

  bool Has(const Need& need) const override {
    return (need.feed.empty() || HasFeed(need.feed)) && (entities || !need.entities) &&
           (level || !need.level) && (game_data || !need.game_data);
  }
  bool HasFeed(std::string_view feed) const { return every_feed || feeds.contains(feed); }

  /// Adds what a watcher needs. Watchers may ask for any name, so past 256 feeds the set gives way
  /// to `every_feed`.
  void Add(const Need& need) {
    constexpr size_t kMostFeeds = 256;
    constexpr size_t kLongestName = 80;  // bytes, with a slot's number
    entities = entities || need.entities;
    level = level || need.level;
    game_data = game_data || need.game_data;
    if (!every_feed && !need.feed.empty() && need.feed.size() <= kLongestName)
      feeds.emplace(need.feed);
    every_feed = every_feed || feeds.size() > kMostFeeds;
    if (every_feed) feeds.clear();
  }

  bool operator==(const TickParts&) const = default;
};

/// A director's plan, and the tick that it was first relayed with. A whole tick (one that builds on
/// no earlier tick) repeats each plan, and a node must not take that for a new plan.
struct DatedPlan {
  std::shared_ptr<const Plan> plan;
  uint64_t since = 0;
};

}  // namespace camdirector
