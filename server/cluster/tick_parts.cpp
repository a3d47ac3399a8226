#include "cluster/tick_parts.h"

namespace camdirector {
namespace {

constexpr size_t kMostFeeds = 256;
constexpr size_t kLongestName = 80;  // bytes, with a slot's number

}  // namespace

void TickParts::AddFeed(const std::string& feed) {
  if (!every_feed && feed.size() <= kLongestName) feeds.insert(feed);
  every_feed = every_feed || feeds.size() > kMostFeeds;
  if (every_feed) feeds.clear();
}

void TickParts::Add(const TickParts& other) {
  every_feed = every_feed || other.every_feed;
  entities = entities || other.entities;
  level = level || other.level;
  for (const std::string& feed : other.feeds) AddFeed(feed);
}

}  // namespace camdirector
