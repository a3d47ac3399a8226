#include "src/tick_clock.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <random>
#include <vector>

namespace camdirector::client {
namespace {

constexpr double kDrawRate = 144;  // Hz
constexpr double kJitter = 0.008;  // s

/// A server, a network and a client that draws, on a simulated clock.
class Show {
 public:
  Show(double rate, unsigned seed) : rate_(rate), random_(seed), phase_(random_() % 48) {}

  /// Has a feed for each stride from the next tick, which is written at once with its answer.
  void Subscribe(const std::vector<uint64_t>& strides, uint64_t batch) {
    strides_ = strides;
    batch_ = batch;
    answering_ = true;
  }

  /// Draws never pass a feed's newest frame, nor change speed by over 5% once `settled` s are gone.
  void Play(double seconds, double settled = 0) {
    const double start = now_;
    for (int draw = 0; draw < seconds * kDrawRate; ++draw) {
      now_ += 1 / kDrawRate;
      while (TimeOf(tick_) <= now_) Tick();
      for (; !sent_.empty() && sent_.front().arrival <= now_; sent_.pop_front())
        Take(sent_.front());
      if (newest_.empty()) continue;
      const double read = clock_.Read(At(now_));
      ASSERT_LE(read, static_cast<double>(std::ranges::min(newest_)));
      ASSERT_GE(read, last_read_);
      if (last_read_ > 0 && now_ >= start + settled) {
        ASSERT_NEAR((read - last_read_) * kDrawRate / rate_, 1, 0.0501);
      }
      last_read_ = read;
    }
  }

  /// In ticks, behind the server.
  double lag() const { return now_ * rate_ - last_read_; }

 private:
  struct Sent {
    size_t feed = 0;
    uint64_t tick = 0;
    bool answers = false;
    double arrival = 0;
  };

  static TickClock::Time At(double seconds) {
    return TickClock::Time(
        std::chrono::round<TickClock::Time::duration>(std::chrono::duration<double>(seconds)));
  }

  double TimeOf(uint64_t tick) const { return static_cast<double>(tick) / rate_; }

  void Tick() {
    const bool cut = tick_ % 211 == 0 && !answering_;
    for (size_t feed = 0; feed < strides_.size(); ++feed) {
      if (cut && (tick_ - 1) % strides_[feed] != 0) unsent_.push_back({feed, tick_ - 1});
      if (cut || answering_ || tick_ % strides_[feed] == 0) {
        unsent_.push_back({feed, tick_, answering_});
      }
    }
    if (answering_ || (tick_ + phase_) % batch_ == 0) {
      const double jitter = kJitter * static_cast<double>(random_() % 1000) / 1000;
      arrival_ = std::max(arrival_, TimeOf(tick_) + jitter);
      for (Sent frame : unsent_) {
        frame.arrival = arrival_;
        sent_.push_back(frame);
      }
      unsent_.clear();
    }
    answering_ = false;
    ++tick_;
  }

  void Take(const Sent& frame) {
    if (frame.answers) clock_.Expect({std::ranges::max(strides_), batch_});
    newest_.resize(strides_.size());
    newest_[frame.feed] = frame.tick;
    clock_.Observe(frame.tick, rate_, At(frame.arrival));
  }

  double rate_;
  std::mt19937 random_;
  uint64_t phase_;
  std::vector<uint64_t> strides_;
  uint64_t batch_ = 1;
  bool answering_ = false;
  uint64_t tick_ = 1000 + random_() % 240;
  double now_ = TimeOf(tick_);
  double arrival_ = 0;
  std::vector<Sent> unsent_;
  std::deque<Sent> sent_;
  TickClock clock_;
  std::vector<uint64_t> newest_;  // of each feed
  double last_read_ = 0;
};

/// The longest wait for a frame, the margins and the jitter, in ticks.
double MostLag(double rate, uint64_t stride, uint64_t batch) {
  return 1.05 * static_cast<double>(stride + batch) + 2.5 + kJitter * rate;
}

TEST(TickClock, PlaysEvenlyBehindEveryFeedAtAnyRateAndBatch) {
  unsigned seed = 0;
  for (const uint64_t rate : {30U, 60U, 240U}) {
    for (const uint64_t stride : std::vector<uint64_t>{1, 2, 6, 7, rate / 2, rate}) {
      for (const uint64_t batch : {1U, 2U, 6U, 15U, 29U, 48U}) {
        if ((stride == 1 && batch == 1) || batch > rate / 2) continue;
        SCOPED_TRACE(testing::Message() << rate << " Hz, " << stride << ", " << batch);
        Show show(static_cast<double>(rate), ++seed);
        show.Subscribe(seed % 2 == 0 ? std::vector<uint64_t>{stride}
                                     : std::vector<uint64_t>{1, stride, (stride + 1) / 2},
                       batch);
        ASSERT_NO_FATAL_FAILURE(show.Play(100));
        ASSERT_LT(show.lag(), MostLag(static_cast<double>(rate), stride, batch));
      }
    }
  }
}

TEST(TickClock, HoldsRatherThanStarvesWhenOptionsChangeAndCountsABatchOnce) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    Show show(60, seed);
    for (const Cadence next : std::vector<Cadence>{{2, 1}, {60, 30}, {1, 30}, {30, 30}, {6, 6}}) {
      SCOPED_TRACE(testing::Message() << seed << ": " << next.stride << ", " << next.batch);
      show.Subscribe({next.stride}, next.batch);
      ASSERT_NO_FATAL_FAILURE(show.Play(170, 2.2));
      ASSERT_LT(show.lag(), MostLag(60, next.stride, next.batch));
    }
  }
}

TEST(Cadence, IsOfTheSlowestFeedAndTheSmallestBatch) {
  const std::vector<Pace> paces{{25, 0.5}, {0, 0.1}, {240, 0.2}};
  EXPECT_EQ(CadenceOf(paces, 60, 60), (Cadence{3, 6}));
  EXPECT_EQ(CadenceOf(paces, 60, 6000), (Cadence{3, 48}));
  EXPECT_EQ(CadenceOf(paces, 60, 0), (Cadence{3, 1}));
}

}  // namespace
}  // namespace camdirector::client
