#include "director/coverage.h"

#include <algorithm>

#include "director/lead_chooser.h"
#include "director/sight.h"

namespace camdirector {
namespace {

constexpr double kLargestSize = 0.6;  // of the frame's height
constexpr double kGoodSize = 0.18;
constexpr double kRidingQuality = 0.8;

// The worth of a cell, beside its subject's interest.
constexpr double kAnyone = 3.5;  // for showing somebody
constexpr double kOpening = 14;  // for showing whom a clip opens on
constexpr double kWellSeen = 0.1;
constexpr double kRunInto = 3;       // against a camera that a subject runs into
constexpr double kRivalShare = 0.5;  // of a rival's gain, when both are in frame
constexpr double kCutOfItsOwn = 6;
constexpr double kEscortCost = 0.4;  // since a free place is calmer
constexpr double kPlaceTrust = 0.4;  // a factor, for each cell past the horizon
constexpr double kBrisk =
    200;  // degrees/s^2; a turn this sharp costs 1, and it goes with the square
constexpr double kMostStrain = 6;

// Shares of a highlight's worth.
constexpr double kPartWorth = 0.55;  // for one participant of two
constexpr double kQualityShare = 0.15;

// A player's own view is for the time round a key event of theirs.
constexpr Micros kLongestLeadUp = std::chrono::seconds(5);
constexpr Micros kLongestAftermath = std::chrono::milliseconds(1250);
constexpr double kIdleEyes = 3;  // against each cell at another time

constexpr double kBrokenPromise = 60;  // against leaving before the event

constexpr Micros kNoShares = std::chrono::seconds(2);  // before and after a key event
constexpr double kSameFrame = 0.8;  // cosine of the angle between two who fit in one frame

void AddRivals(const Scene& scene, int cell, Views& views) {
  for (size_t i = 0; i < scene.figures.size(); ++i) {
    const int rival = scene.figures[i].cells[cell].rival;
    if (rival < 0 || views[i].gain == 0 || views[rival].gain == 0 ||
        glm::dot(views[i].way, views[rival].way) < kSameFrame)
      continue;
    views[i].gain += kRivalShare * scene.figures[rival].cells[cell].interest;
  }
}

/// A camera cuts by itself when its one subject teleports or returns.
void AvoidItsOwnCuts(const Scene& scene, Coverage& coverage) {
  if (coverage.setup.subject < 0) return;
  const Figure& subject = scene.figures[coverage.setup.subject];
  for (int cell = 0; cell < scene.cells; ++cell) {
    if (subject.cells[cell].arrived)
      coverage.cells[cell].worth -=
          coverage.setup.ride == Ride::kEyes ? kBrokenPromise : kCutOfItsOwn;
  }
}

/// Following someone who passes close by, or is thrown into the air, takes a whip of the camera.
void AvoidWhips(const Scene& scene, std::span<Views> views) {
  const double to_degrees = glm::degrees(1 / std::pow(Seconds(kPlanCell).count(), 2));
  for (size_t cell = 1; cell + 1 < views.size(); ++cell) {
    for (size_t i = 0; i < scene.figures.size(); ++i) {
      const std::vector<Presence>& cells = scene.figures[i].cells;
      View& view = views[cell][i];
      if (view.gain == 0 || cells[cell].arrived || !cells[cell + 1].present ||
          cells[cell + 1].arrived)
        continue;
      const Vec3 bend = views[cell - 1][i].way - 2.0 * view.way + views[cell + 1][i].way;
      view.strain = std::min(kMostStrain, std::pow(glm::length(bend) * to_degrees / kBrisk, 2));
    }
  }
}

/// What a cell is worth for the kind of shot, whoever is in it.
void WeighKind(const Scene& scene, Coverage& coverage) {
  const Setup& setup = coverage.setup;
  coverage.cells.front().worth -= setup.toll;
  for (int cell = 0; cell < scene.cells; ++cell) {
    double& worth = coverage.cells[cell].worth;
    const auto leads_to = [&](const Highlight& highlight) {
      const Micros left = highlight.time - scene.MiddleOf(cell);
      return highlight.is_key && highlight.who.front() == setup.subject && left < kLongestLeadUp &&
             left > -kLongestAftermath;
    };
    // Variety must not cost a key event.
    const auto is_near = [&](const Highlight& highlight) {
      return highlight.is_key &&
             std::chrono::abs(highlight.time - scene.MiddleOf(cell)) < kNoShares;
    };
    if (setup.ride == Ride::kEyes && cell < scene.known_cells &&
        std::ranges::none_of(scene.highlights, leads_to)) {
      worth -= kIdleEyes;
    } else if (coverage.cells[cell].seen != 0 &&
               (setup.ride == Ride::kEyes || std::ranges::none_of(scene.highlights, is_near))) {
      worth += setup.bonus;
    }
    const auto awaits = [&](const Highlight& highlight) {
      return leads_to(highlight) && highlight.time > scene.MiddleOf(cell);
    };
    if (setup.ride == Ride::kEyes && std::ranges::any_of(scene.highlights, awaits))
      coverage.cells[cell].exit_cost = kBrokenPromise;
    if (setup.ride == Ride::kEscort) worth -= kEscortCost;
    // Past the horizon a subject may go anywhere, and only a camera that follows it is sure of it.
    if (setup.is_place() && worth > 0)
      worth *= std::pow(kPlaceTrust, std::max(0, cell + 1 - scene.known_cells));
  }
}

}  // namespace

Judge::Judge(const Scene& scene, const Obstacles& walls, const DirectorSettings& settings)
    : scene_(scene),
      walls_(walls),
      settings_(settings),
      least_slope_(Lens::SlopeOf(settings.min_fov)),
      most_slope_(Lens::SlopeOf(settings.max_fov)) {}

double Judge::QualityOfSize(const Setup& setup, const Vec3& way, double height) const {
  const double square = glm::dot(way, way);
  const double level = std::sqrt(way.x * way.x + way.z * way.z);
  const double span = height * level / (2 * square + 1e-12);  // its size at a slope of 1
  if (!setup.is_place()) return std::clamp(span / setup.slope / kSmallestSize, 0.3, 1.0);
  // Sizes are judged at a lens in the middle of the range, since a zoom takes time.
  if (span / least_slope_ < kSmallestSize * 1.25 || span / most_slope_ > kLargestSize) return 0;
  const double size = span / std::sqrt(least_slope_ * most_slope_);
  const double steepness = std::abs(way.y) / level;
  return std::clamp(size / kGoodSize, 0.4, 1.0) * std::clamp(1.6 - steepness, 0.0, 1.0);
}

double Judge::Quality(const Setup& setup, const Vec3& eye, int figure, int cell) const {
  const Presence& presence = scene_.figures[figure].cells[cell];
  if (!presence.present || (!setup.is_place() && !Has(setup.shows, figure))) return 0;
  if (setup.rides_with == figure) return kRidingQuality;
  const double height = scene_.figures[figure].height;
  const Vec3 point = presence.feet + kUp * (height * (kHeadShare + kChestShare) / 2);
  const double quality = QualityOfSize(setup, point - eye, height);
  return quality > 0 && !walls_.Blocks(eye, point) ? quality : 0;
}

/// Large enough to make out, and in frame: now, or beside the camera's subject.
bool Judge::CameraShows(const Setup& setup, const Vec3& eye, std::span<const Body> bodies,
                        int figure) const {
  const Vec3 way = bodies[figure].feet - eye;
  if (bodies[figure].height < kSmallestSize * glm::length(way) * setup.slope * 2) return false;
  if (setup.subject < 0) return Has(setup.shows, figure);
  if (setup.ride == Ride::kEyes) return true;
  return AngleBetween(way, bodies[setup.subject].feet - eye) < Lens::FovOf(setup.slope) / 2;
}

bool Judge::FitTogether(const Setup& setup, const Highlight& highlight) const {
  for (size_t i = 0; i < kRunUp.size(); ++i) {
    const std::array bodies{highlight.run_up[i][highlight.who.front()],
                            highlight.run_up[i][highlight.who.back()]};
    const Spread spread = SpreadOf(setup.dolly.At(highlight.time - kRunUp[i]), bodies,
                                   settings_.lens.aspect, kEventArea);
    if (std::max(spread.least_slope, least_slope_) > std::min(spread.most_slope, most_slope_))
      return false;
  }
  return true;
}

double Judge::QualityInRunUp(const Setup& setup, const Highlight& highlight, int figure) const {
  if (setup.rides_with == figure) return kRidingQuality;
  // Only the one who does the deed is sure to be looking at the other.
  if (setup.ride == Ride::kEyes && setup.rides_with != highlight.who.front()) return 0;

  double quality = 1;
  for (size_t i = 0; i < kRunUp.size() && quality > 0; ++i) {
    const std::vector<Body>& all = highlight.run_up[i];
    const Vec3 eye = setup.dolly.At(highlight.time - kRunUp[i]) +
                     (setup.rides_with >= 0 ? all[setup.rides_with].feet : Vec3(0));
    if (!setup.is_place() && !CameraShows(setup, eye, all, figure)) return 0;
    const auto clear = [&](double share) {
      return IsClear(walls_, eye, all[figure].At(share), all);
    };
    quality = std::min(quality,
                       QualityOfSize(setup, all[figure].At(kChestShare) - eye, all[figure].height));
    if (quality > 0 && !clear(kHeadShare)) quality = clear(kChestShare) ? quality / 2 : 0;
  }
  return quality;
}

Catch Judge::CatchOf(const Setup& setup, const Highlight& highlight) const {
  Catch best;
  double all_quality = 1;
  FigureSet all = 0;
  for (const int figure : highlight.who) {
    const double quality = QualityInRunUp(setup, highlight, figure);
    const double worth = kPartWorth * (1 - kQualityShare * (1 - quality));
    if (quality > 0 && worth > best.worth) best = {worth, Bit(figure)};
    all_quality = std::min(all_quality, quality);
    all |= Bit(figure);
  }
  if (all_quality > 0 &&
      (highlight.who.size() == 1 || !setup.is_place() || FitTogether(setup, highlight))) {
    best = {1 - kQualityShare * (1 - all_quality), all};
  }
  best.worth *= highlight.worth;
  return best;
}

Coverage Judge::Cover(Setup setup) const {
  Coverage coverage{std::move(setup), std::vector<Coverage::Cell>(scene_.cells)};
  std::vector<Views> views(scene_.cells);
  for (int cell = 0; cell < scene_.cells; ++cell) {
    const Vec3 eye = coverage.setup.EyeAt(scene_, cell);
    for (int figure = 0; std::cmp_less(figure, scene_.figures.size()); ++figure) {
      const Presence& presence = scene_.figures[figure].cells[cell];
      if (!presence.present) continue;
      const Body body = scene_.figures[figure].BodyIn(cell);
      const Vec3 way = body.At(kChestShare) - eye;
      const double distance = std::max(glm::length(way), 1e-9);
      const double quality = Quality(coverage.setup, eye, figure, cell);
      views[cell][figure] = {
          .way = way / distance,
          .gain = quality > 0 ? kAnyone + quality * (kWellSeen + presence.interest) : 0};
      if (quality > 0 && IsOpeningOn(settings_, scene_, figure, cell))
        views[cell][figure].gain += kOpening;
      if (quality > 0) coverage.cells[cell].seen |= Bit(figure);
      if (coverage.setup.is_place() && distance < body.height)
        coverage.cells[cell].worth -= kRunInto;
    }
    AddRivals(scene_, cell, views[cell]);
  }
  if (coverage.setup.is_place()) AvoidWhips(scene_, views);
  for (const Highlight& highlight : scene_.highlights)
    coverage.catches.push_back(CatchOf(coverage.setup, highlight));
  LeadChooser(scene_, views, coverage).Choose();
  AvoidItsOwnCuts(scene_, coverage);
  WeighKind(scene_, coverage);
  return coverage;
}

}  // namespace camdirector
