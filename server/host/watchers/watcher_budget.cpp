#include "host/watchers/watcher_budget.h"

namespace camdirector {
namespace {

/// The most that can be saved up, and so about the longest that watchers hold up one tick.
constexpr Seconds kMostCredit{0.04};
constexpr Seconds kMostDebt{1};

// Shares of real time.
constexpr double kFullLoad = 0.9;    // of the session and its watchers together
constexpr double kLeastShare = 0.1;  // that watchers keep beside any session

// A camera's first tick is its costliest, so it too counts for only a part of the average.
constexpr int kFirstSpan = 8;  // ticks
constexpr int kAverageSpan = 32;

}  // namespace

void WatcherBudget::BeginTick(Seconds tick_length, double session_load) {
  const double most = static_cast<double>(options_.limits.watcher_work_percent) / 100;
  const double share = std::min(most, std::max(kLeastShare, kFullLoad - session_load));
  allowance_ = tick_length * share;
  credit_ = std::min(credit_ + allowance_, std::max(kMostCredit, allowance_));
  equal_share_ = allowance_ / std::max<size_t>(std::exchange(spenders_, 0), 1);
}

Seconds WatcherBudget::Charge(Seconds spent) {
  credit_ = std::max(credit_ - spent, -kMostDebt);
  return spent;
}

void WatcherBudget::Note(Seconds spent, Cost& cost) {
  cost.ticks = std::clamp(cost.ticks + 1, kFirstSpan, kAverageSpan);
  // A tick that alone takes all that can be saved is not averaged away.
  cost.usual = spent > kMostCredit ? spent : cost.usual + (spent - cost.usual) / cost.ticks;
}

}  // namespace camdirector
