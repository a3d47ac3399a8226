#include "director/editor.h"

#include <algorithm>

namespace camdirector {
namespace {

constexpr double kCutCost = 3;
constexpr double kBreach = 40;        // of a rule; only where there is no other way
constexpr double kLooseEdge = 1.8;    // for a cut just as the subject comes or goes
constexpr double kGuessTrust = 0.85;  // for each cell past the horizon
constexpr double kLeastTurn = 30;     // degrees round a subject between two shots of it
constexpr double kLeastResize = 2;    // or else this ratio of distances
constexpr size_t kRivals = 6;         // ways to reach a cut that are tried as its outgoing shot

/// Dynamic programming over the cell at which each shot ends.
class Editor {
 public:
  Editor(const Scene& scene, std::span<const Coverage> coverages,
         const std::optional<OnAir>& on_air, const DirectorSettings& settings)
      : scene_(scene),
        coverages_(coverages),
        on_air_(on_air),
        least_(static_cast<int>(std::ceil(settings.min_shot / kPlanCell - 1e-9))),
        most_(std::max(least_, static_cast<int>(settings.max_shot / kPlanCell))),
        ends_(scene.cells + 1, std::vector<Way>(coverages.size())) {
    for (int cell = 0; cell < scene.cells; ++cell)
      trust_.push_back(std::pow(kGuessTrust, std::max(0, cell - scene.known_cells)));
  }

  std::vector<Clip> Run(bool holds) {
    for (size_t i = 0; i < coverages_.size(); ++i) {
      if (!on_air_) Extend(i, 0, 0, nullptr);
      if (on_air_ && coverages_[i].setup.on_air) Extend(i, holds ? 0 : -on_air_->age, 0, nullptr);
    }
    for (int cell = 0; cell < scene_.cells && !(holds && on_air_); ++cell) CutAt(cell);

    std::vector<Clip> clips;
    int end = scene_.cells;
    for (const Way* way = &*std::ranges::max_element(ends_.back(), {}, &Way::worth); way != nullptr;
         way = way->before) {
      const bool cut = way->before != nullptr || !on_air_;
      if (end > 0) clips.insert(clips.begin(), {way->coverage, std::max(0, way->first), end, cut});
      end = way->first;
    }
    return clips;
  }

 private:
  /// The best edit whose last shot, from one coverage, ends at one cell.
  struct Way {
    double worth = -INFINITY;
    const Coverage* coverage = nullptr;
    int first = 0;
    const Way* before = nullptr;
  };

  /// Tries every length of a shot from `first`, which is negative if it is on air already.
  void Extend(size_t index, int first, double worth, const Way* before) {
    const Coverage& coverage = coverages_[index];
    const bool goes_on = before == nullptr && on_air_;
    const int least = least_ + (!goes_on && scene_.cut_delays[first] > Micros(0) ? 1 : 0);
    size_t highlight = 0;
    for (int end = std::max(0, first); end <= scene_.cells; ++end) {
      for (;
           highlight < scene_.highlights.size() && scene_.highlights[highlight].earliest_end <= end;
           ++highlight) {
        if (first <= scene_.highlights[highlight].latest_start ||
            (goes_on && scene_.highlights[highlight].latest_start < 0))
          worth += coverage.catches[highlight].worth;
      }
      Way& way = ends_[end][index];
      if ((end - first >= least || end == scene_.cells) && worth > way.worth)
        way = {worth, &coverage, first, before};
      if (end < scene_.cells)
        worth += coverage.cells[end].worth * trust_[end] - (end - first >= most_ ? kBreach : 0);
    }
  }

  void CutAt(int cell) {
    std::vector<const Way*> outgoing;
    for (const Way& way : ends_[cell]) {
      if (way.coverage != nullptr) outgoing.push_back(&way);
    }
    std::ranges::stable_sort(outgoing, std::greater(), &Way::worth);
    outgoing.resize(std::min(outgoing.size(), kRivals));
    for (size_t i = 0; i < coverages_.size(); ++i) {
      const Way* best = nullptr;
      double best_worth = -INFINITY;
      for (const Way* way : outgoing) {
        if (way->worth <= best_worth || IsSameCamera(*way->coverage, coverages_[i])) continue;
        const double worth = way->worth - LooseEdge(*way->coverage, cell - 1, cell) -
                             way->coverage->cells[std::max(0, cell - 1)].exit_cost -
                             (IsJumpCut(*way->coverage, coverages_[i], cell) ? kBreach : 0) -
                             (Bounces(*way, coverages_[i], cell) ? kBreach : 0);
        if (worth > best_worth) std::tie(best, best_worth) = std::pair(way, worth);
      }
      if (best != nullptr)
        Extend(i, cell, best_worth - kCutCost - LooseEdge(coverages_[i], cell, cell - 1), best);
    }
  }

  static bool IsSameCamera(const Coverage& one, const Coverage& other) {
    const Setup& a = one.setup;
    const Setup& b = other.setup;
    return &one == &other ||
           (!a.is_place() && a.camera == b.camera && a.ride == b.ride && a.subject == b.subject);
  }

  /// Sight is judged in the middle of each cell, so it may end anywhere on the way to the next.
  static double LooseEdge(const Coverage& coverage, int inside, int outside) {
    if (inside < 0 || outside < 0) return 0;
    const int lead = coverage.cells[inside].lead;
    return lead >= 0 && Has(coverage.cells[outside].seen, lead) ? 0 : kLooseEdge;
  }

  /// The same subject from nearly the same side, at nearly the same size.
  bool IsJumpCut(const Coverage& from, const Coverage& to, int cell) const {
    const int lead = to.cells[cell].lead;
    // Into or out of someone's eyes is always another picture.
    if (from.setup.ride == Ride::kEyes || to.setup.ride == Ride::kEyes) return false;
    if (lead < 0 || !Has(from.cells[std::max(0, cell - 1)].seen, lead)) return false;
    const Vec3& feet = scene_.figures[lead].cells[cell].feet;
    const Vec3 before = from.setup.EyeAt(scene_, cell) - feet;
    const Vec3 after = to.setup.EyeAt(scene_, cell) - feet;
    const auto frame = [](const Coverage& coverage, const Vec3& way) {
      return glm::length(way) * coverage.setup.slope;
    };
    // A free camera zooms to much the same size from any distance.
    const bool resized =
        frame(from, before) > 0 && frame(to, after) > 0 &&
        std::abs(std::log(frame(from, before) / frame(to, after))) > std::log(kLeastResize);
    return !resized && glm::dot(before, after) > std::cos(glm::radians(kLeastTurn)) *
                                                     glm::length(before) * glm::length(after);
  }

  /// Back to the angle before last, after a short shot.
  bool Bounces(const Way& way, const Coverage& to, int cell) const {
    if (cell - way.first >= 2 * least_) return false;
    std::optional<Angle> last = on_air_ ? on_air_->before : std::nullopt;
    if (way.before != nullptr)
      last = {way.before->coverage->setup.camera,
              way.before->coverage->setup.EyeAt(scene_, way.first)};
    if (!last || last->camera != to.setup.camera) return false;
    return !last->camera.empty() ||
           glm::distance(last->eye, to.setup.EyeAt(scene_, cell)) < 2 * scene_.least_height;
  }

  const Scene& scene_;
  std::span<const Coverage> coverages_;
  const std::optional<OnAir>& on_air_;
  int least_;  // cells in a shot
  int most_;
  std::vector<std::vector<Way>> ends_;  // by cell, then by coverage
  std::vector<double> trust_;
};

}  // namespace

std::vector<Clip> Edit(const Scene& scene, std::span<const Coverage> coverages,
                       const std::optional<OnAir>& on_air, bool holds,
                       const DirectorSettings& settings) {
  return Editor(scene, coverages, on_air, settings).Run(holds);
}

}  // namespace camdirector
