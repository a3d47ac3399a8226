#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "math/game_time.h"

namespace camdirector {

/// What a path is asked to do at one time. Weights are in 1/s^4: w pulls as a spring that takes
/// about w^(-1/4) seconds.
struct PathGate {
  double ideal = 0;
  double pull = 0;  // towards the ideal
  double low = -INFINITY;
  double high = INFINITY;
  double stiffness = 1e5;  // of those bounds
};

/// When a plan's gates are: in the middle of each of a row of equal cells.
struct Outlook {
  Micros now{0};
  Seconds cell{0.1};
  size_t cells = 0;

  /// The whole number of ticks that is nearest to a tenth of a second.
  static Seconds CellFor(Seconds tick) {
    return tick * std::max(1.0, std::round(0.1 / tick.count()));
  }

  Micros TimeOf(size_t gate) const {
    return now + ToMicros(cell * (static_cast<double>(gate) + 0.5));
  }
};

/// One number that moves with the least squared acceleration through a row of gates. Plan it again
/// after each cell: it then has no jump in position or velocity.
class CalmPath {
 public:
  /// There are at least two gates. `drag`, in 1/s^2, is the weight of squared velocity. The first
  /// plan starts wherever is best.
  void Plan(const Outlook& outlook, std::span<const PathGate> gates, double drag = 1e-3);

  bool planned() const { return !points_.empty(); }

  /// Within the plan's first cell.
  double At(Micros time) const;

  /// In that cell, in units a second squared.
  double acceleration() const { return Bend() / std::pow(outlook_.cell.count(), 2); }

  /// In the middle of that cell, in units a second.
  double velocity() const { return (Point(2) - Point(0)) / (2 * outlook_.cell.count()); }

  /// Overrules the plan for that cell. The next plan goes on from the result.
  void SetAcceleration(double acceleration) {
    points_[2] += acceleration * std::pow(outlook_.cell.count(), 2) - Bend();
  }

  double AtGate(size_t gate) const { return Point(gate + 1); }

  void SaveOrRestore(auto& state) {
    state(outlook_, points_);
    state.Require(points_.empty() || points_.size() >= 3);
  }

 private:
  /// Restored state may lack a plan where a run always has one.
  double Point(size_t i) const { return i < points_.size() ? points_[i] : 0; }
  double Bend() const { return Point(2) - 2 * Point(1) + Point(0); }

  Outlook outlook_;
  std::vector<double> points_;  // control a quadratic B-spline; the first is half a cell ago
};

}  // namespace camdirector
