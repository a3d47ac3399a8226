#pragma once

#include <array>
#include <span>

#include "director/coverage.h"

namespace camdirector {

/// One figure from one setup in one cell.
struct View {
  Vec3 way{0};        // unit vector; 0 if it is absent
  double gain = 0;    // of following it; 0 if it is hidden
  double strain = 0;  // what the turn to follow it costs
};
using Views = std::array<View, kMostFigures>;

/// Chooses whom a setup follows in each cell: the path of most gain, less what its pans cost.
class LeadChooser {
 public:
  LeadChooser(const Scene& scene, std::span<const Views> views, Coverage& coverage)
      : scene_(scene), views_(views), coverage_(coverage) {}

  /// Fills in the cells' leads and worth, and drops the catches that the camera would face away
  /// from.
  void Choose();

 private:
  /// The cells of a highlight's run-up that lie in the scene; the second is past the last.
  std::pair<int, int> CellsOf(const Highlight& highlight) const;
  bool Faces(int lead, int cell, const Catch& caught) const;
  double PanCost(int from, int to, int cell) const;
  void FindLeads(std::span<const int> figures);

  const Scene& scene_;
  std::span<const Views> views_;
  Coverage& coverage_;
};

}  // namespace camdirector
