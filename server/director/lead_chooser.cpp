#include "director/lead_chooser.h"

#include <algorithm>
#include <bit>

#include "director/sight.h"

namespace camdirector {
namespace {

constexpr double kNearLead =
    0.75;  // cosine of the angle from the lead within which an event is held too

constexpr double kFollowCost = 8;  // for each square radian in a cell
constexpr double kChangeCost = 5;
constexpr double kChange = 0.4;
constexpr double kBareChange = 2;   // one goes out of sight as the other comes in
constexpr double kBlindChange = 8;  // from or to one who is absent, so the angle is not known

}  // namespace

std::pair<int, int> LeadChooser::CellsOf(const Highlight& highlight) const {
  return {std::clamp(scene_.CellOf(highlight.time - kRunUp.front()), 0, scene_.cells),
          std::clamp(scene_.CellOf(highlight.time - kRunUp.back()) + 1, 0, scene_.cells)};
}

bool LeadChooser::Faces(int lead, int cell, const Catch& caught) const {
  if (Has(caught.seen, lead) || !coverage_.setup.is_place()) return true;
  for (FigureSet left = caught.seen; left != 0; left &= left - 1) {
    const Vec3& way = views_[cell][std::countr_zero(left)].way;
    if (way != Vec3(0) && glm::dot(way, views_[cell][lead].way) < kNearLead) return false;
  }
  return views_[cell][lead].way != Vec3(0);
}

/// From `from` in the cell before to `to` in this one.
double LeadChooser::PanCost(int from, int to, int cell) const {
  if (from < 0 || !coverage_.setup.is_place()) return 0;
  const Views& last = views_[std::max(0, cell - 1)];
  const Vec3& before = last[from].way;
  const Vec3& after = views_[cell][to].way;
  if (before == Vec3(0) || after == Vec3(0)) return from == to ? 0 : kBlindChange;
  const double square = 2 * (1 - glm::dot(before, after));  // about the angle's, in radians
  if (from == to) return kFollowCost * square + views_[cell][to].strain;
  const bool overlap = last[to].gain > 0 || views_[cell][from].gain > 0;
  return (overlap ? kChange : kBareChange) + kChangeCost * square;
}

void LeadChooser::FindLeads(std::span<const int> figures) {
  using Row = std::array<double, kMostFigures>;
  std::vector<Row> totals(scene_.cells, Row{});
  for (size_t i = 0; i < scene_.highlights.size(); ++i) {
    const Catch& caught = coverage_.catches[i];
    const auto [first, end] = CellsOf(scene_.highlights[i]);
    for (int cell = first; cell < end && caught.worth > 0; ++cell) {
      for (const int lead : figures)
        totals[cell][lead] += Faces(lead, cell, caught) ? caught.worth / (end - first) : 0;
    }
  }
  const auto best_before = [&](int cell, int lead) {
    std::pair<double, int> best{-INFINITY, figures.front()};
    for (const int from : figures) {
      if (totals[cell - 1][from] <= best.first) continue;
      best = std::max(best, {totals[cell - 1][from] - PanCost(from, lead, cell), from});
    }
    return best;
  };
  for (int cell = 0; cell < scene_.cells; ++cell) {
    for (const int lead : figures)
      totals[cell][lead] +=
          views_[cell][lead].gain +
          (cell > 0 ? best_before(cell, lead).first : -PanCost(coverage_.setup.follows, lead, 0));
  }
  int lead =
      *std::ranges::max_element(figures, {}, [&](int figure) { return totals.back()[figure]; });
  for (int cell = scene_.cells - 1; cell >= 0; --cell) {
    const int before = cell > 0 ? best_before(cell, lead).second : coverage_.setup.follows;
    coverage_.cells[cell].lead = lead;
    coverage_.cells[cell].worth += views_[cell][lead].gain - PanCost(before, lead, cell);
    lead = before;
  }
}

void LeadChooser::Choose() {
  FigureSet ever_seen = 0;
  for (const Coverage::Cell& cell : coverage_.cells) ever_seen |= cell.seen;
  for (const Catch& caught : coverage_.catches) ever_seen |= caught.seen;
  std::vector<int> figures;
  for (; ever_seen != 0; ever_seen &= ever_seen - 1) figures.push_back(std::countr_zero(ever_seen));
  if (figures.empty()) return;
  FindLeads(figures);
  for (size_t i = 0; i < scene_.highlights.size(); ++i) {
    const auto [first, end] = CellsOf(scene_.highlights[i]);
    for (int cell = first; cell < end; ++cell) {
      if (!Faces(coverage_.cells[cell].lead, cell, coverage_.catches[i])) coverage_.catches[i] = {};
    }
  }
}

}  // namespace camdirector
