#include "math/calm_path.h"

#include <array>

namespace camdirector {
namespace {

constexpr int kMostSteps = 60;
constexpr int kMostHalvings = 20;

/// Row i holds the items of a symmetric matrix in columns i, i + 1 and i + 2.
using Band = std::vector<std::array<double, 3>>;

/// By elimination, for the unknowns from `first` on. `x` holds the right side at first.
void Solve(Band& band, size_t first, std::vector<double>& x) {
  const size_t size = x.size();
  for (size_t i = first; i < size; ++i) {
    for (size_t down = 1; down <= 2 && i + down < size; ++down) {
      const double factor = band[i][down] / band[i][0];
      for (size_t across = down; across <= 2; ++across)
        band[i + down][across - down] -= factor * band[i][across];
      x[i + down] -= factor * x[i];
    }
  }
  for (size_t i = size; i-- > first;) {
    for (size_t across = 1; across <= 2 && i + across < size; ++across)
      x[i] -= band[i][across] * x[i + across];
    x[i] /= band[i][0];
  }
}

/// A sum of weighted squares, some of which count only outside a bound. It is convex, so Newton's
/// method with a shrinking step finds its least.
class Problem {
 public:
  Problem(std::span<const PathGate> gates, double base, double cell, double drag, size_t fixed)
      : gates_(gates),
        base_(base),
        scale_(std::pow(cell, 4)),
        drag_(drag * cell * cell),
        fixed_(fixed) {}

  void Minimise(std::vector<double>& x) const {
    std::vector<double> tried = x;
    double cost = Cost(x);
    for (int step = 0; step < kMostSteps; ++step) {
      const std::vector<double> move = NewtonMove(x);
      const double before = cost;
      for (int halving = 0; halving < kMostHalvings && cost == before; ++halving) {
        for (size_t i = fixed_; i < x.size(); ++i) tried[i] = x[i] + std::ldexp(move[i], -halving);
        cost = std::min(cost, Cost(tried));
      }
      if (cost < before) x = tried;
      if (!(before - cost > before * 1e-12)) return;
    }
  }

 private:
  /// Calls `term(weight, error, i, slopes)`, where the error changes with x[i] and on by `slopes`.
  template <typename Term>
  void ForEachTerm(const std::vector<double>& x, const Term& term) const {
    for (size_t i = 0; i + 1 < x.size(); ++i) {
      if (i + 2 < x.size())
        term(1.0, x[i] - 2 * x[i + 1] + x[i + 2], i, std::array{1.0, -2.0, 1.0});
      term(drag_, x[i + 1] - x[i], i, std::array{-1.0, 1.0});
      const PathGate& gate = gates_[i];
      const double value = x[i + 1];
      term(gate.pull * scale_ + 1e-12, value - (gate.ideal - base_), i + 1, std::array{1.0});
      for (const double beyond : {std::min(0.0, value - (gate.low - base_)),
                                  std::max(0.0, value - (gate.high - base_))}) {
        if (beyond != 0) term(gate.stiffness * scale_, beyond, i + 1, std::array{1.0});
      }
    }
  }

  double Cost(const std::vector<double>& x) const {
    double cost = 0;
    ForEachTerm(x, [&](double weight, double error, size_t, const auto&) {
      cost += weight * error * error;
    });
    return cost;
  }

  std::vector<double> NewtonMove(const std::vector<double>& x) const {
    Band band(x.size());
    std::vector<double> move(x.size());
    ForEachTerm(x, [&](double weight, double error, size_t i, const auto& slopes) {
      for (size_t a = 0; a < slopes.size(); ++a) {
        move[i + a] -= weight * error * slopes[a];
        for (size_t b = a; b < slopes.size(); ++b)
          band[i + a][b - a] += weight * slopes[a] * slopes[b];
      }
    });
    Solve(band, fixed_, move);
    return move;
  }

  std::span<const PathGate> gates_;
  double base_;
  double scale_;  // from 1/s^4 to the cells' own unit
  double drag_;
  size_t fixed_;  // points that the motion so far has settled
};

}  // namespace

void CalmPath::Plan(const Outlook& outlook, std::span<const PathGate> gates, double drag) {
  // Relative to a value nearby, so that it is as precise anywhere.
  const double base = gates.front().ideal;
  Problem problem(gates, base, outlook.cell.count(), drag, planned() ? 2 : 0);
  std::vector<double> x(gates.size() + 1);
  if (planned()) {
    const double cells = std::min((outlook.now - outlook_.now) / outlook_.cell, 1.5);
    const double step = (points_[1] - points_[0] + Bend() * cells) * (outlook.cell / outlook_.cell);
    for (size_t i = 0; i < x.size(); ++i)
      x[i] = At(outlook.now) - base + step * (static_cast<double>(i) - 0.5);
  }
  problem.Minimise(x);
  for (double& point : x) point += base;
  points_ = std::move(x);
  outlook_ = outlook;
}

double CalmPath::At(Micros time) const {
  const double cells = std::min((time - outlook_.now) / outlook_.cell, 1.5);
  return Point(0) + (Point(1) - Point(0)) * (cells + 0.5) + Bend() * cells * cells / 2;
}

}  // namespace camdirector
