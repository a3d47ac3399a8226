#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "score/report.h"

namespace camdirector {

class Mean {
 public:
  void Add(double value) {
    sum_ += value;
    ++count_;
  }
  size_t count() const { return count_; }
  double value() const { return count_ > 0 ? sum_ / static_cast<double>(count_) : 0; }

 private:
  double sum_ = 0;
  size_t count_ = 0;
};

class RootMeanSquare {
 public:
  void Add(double value) { squares_.Add(value * value); }
  double value() const { return std::sqrt(squares_.value()); }

 private:
  Mean squares_;
};

/// The few worst cases of one kind of fault, no two within a second.
class Worst {
 public:
  /// `describe` returns the text, and is called only for a case that is kept.
  template <typename Describe>
  void Add(Micros time, double badness, const Describe& describe) {
    const auto near = std::ranges::find_if(cases_, [&](const Case& other) {
      return std::chrono::abs(other.note.time - time) < Seconds(1);
    });
    if (near == cases_.end() && cases_.size() < kMost) {
      cases_.push_back({badness, {time, describe()}});
      return;
    }
    Case& replaced =
        near != cases_.end() ? *near : *std::ranges::min_element(cases_, {}, &Case::badness);
    if (badness > replaced.badness) replaced = {badness, {time, describe()}};
  }

  void AddTo(Report& report) const {
    for (const Case& item : cases_) report.worst.push_back(item.note);
  }

 private:
  static constexpr size_t kMost = 3;

  struct Case {
    double badness;
    Report::Note note;
  };
  std::vector<Case> cases_;
};

}  // namespace camdirector
