#include "cluster/unsubscriber.h"

namespace camdirector {

void Unsubscriber::End(NatsSubscription subscription) {
  natsSubscription_Unsubscribe(subscription.get());
  const std::lock_guard lock(mutex_);
  const uint64_t begun = MessagesBegun();
  while (!ended_.empty() && ended_.front().messages_begun < begun) ended_.pop_front();
  ended_.push_back({std::move(subscription), begun});
}

void Unsubscriber::Close() {
  natsConnection_Close(connection_.get());
  const std::lock_guard lock(mutex_);
  ended_.clear();
}

/// The library's one reading thread counts a message before it looks for the subscription.
uint64_t Unsubscriber::MessagesBegun() const {
  NatsOwned<natsStatistics, natsStatistics_Destroy> statistics;
  uint64_t count = 0;
  natsStatistics_Create(statistics.out());
  natsConnection_GetStats(connection_.get(), statistics.get());
  natsStatistics_GetCounts(statistics.get(), &count, nullptr, nullptr, nullptr, nullptr);
  return count;
}

}  // namespace camdirector
