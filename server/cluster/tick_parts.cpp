#include "cluster/tick_parts.h"

namespace camdirector {
namespace {

constexpr size_t kMostFeeds = 256;
constexpr size_t kLongestName = 80;  // bytes, with a slot's number

}  // namespace

void TickParts::Add(const Need& need) {
  entities = entities || need.entities;
  level = level || need.level;
  if (!every_feed && !need.feed.empty() && need.feed.size() <= kLongestName)
    feeds.emplace(need.feed);
  every_feed = every_feed || feeds.size() > kMostFeeds;
  if (every_feed) feeds.clear();
}

TickParts TickParts::Everything() {
  TickParts parts;
  parts.every_feed = parts.entities = true;
  return parts;
}

}  // namespace camdirector
