#include "math/spline.h"

#include <algorithm>
#include <cmath>

#include "math/nearest.h"

namespace camdirector {
namespace {

constexpr int kMarksPerSpan = 48;
constexpr double kSamePoint = 1e-6;  // m

}  // namespace

Spline::Spline(std::vector<double> knots, std::vector<Vec3> points, Ends ends)
    : knots_(std::move(knots)), points_(std::move(points)), velocities_(points_.size(), Vec3(0)) {
  const size_t last = points_.size() - 1;
  if (last == 0) return;
  const auto span = [&](size_t i) { return knots_[i + 1] - knots_[i]; };
  const auto slope = [&](size_t i) { return (points_[i + 1] - points_[i]) / span(i); };
  const auto between = [&](size_t in, size_t out) {
    if (slope(in) == Vec3(0) || slope(out) == Vec3(0)) return Vec3(0);
    // Capped, so that a short span beside a long one cannot fling the curve wide.
    const Vec3 mean = (slope(in) * span(out) + slope(out) * span(in)) / (span(in) + span(out));
    const double most = 3 * std::min(glm::length(slope(in)), glm::length(slope(out)));
    return glm::length(mean) > most ? mean * (most / glm::length(mean)) : mean;
  };
  for (size_t i = 1; i < last; ++i) velocities_[i] = between(i - 1, i);
  if (ends == Ends::kJoined) velocities_[0] = velocities_[last] = between(last - 1, 0);
  if (ends == Ends::kMoving) {
    velocities_[0] = slope(0);
    velocities_[last] = slope(last - 1);
  }
}

Vec3 Spline::At(double knot) const {
  if (knot <= knots_.front()) return points_.front();
  if (knot >= knots_.back()) return points_.back();
  const size_t i = std::ranges::upper_bound(knots_, knot) - knots_.begin() - 1;
  const double span = knots_[i + 1] - knots_[i];
  const double t = (knot - knots_[i]) / span;
  return points_[i] + (points_[i + 1] - points_[i]) * (t * t * (3 - 2 * t)) +
         (velocities_[i] * (1 - t) - velocities_[i + 1] * t) * (span * t * (1 - t));
}

MeasuredCurve::MeasuredCurve(const std::vector<Vec3>& points, bool closed)
    : closed_(closed), spline_(Fit(points)) {}

Spline MeasuredCurve::Fit(const std::vector<Vec3>& points) {
  std::vector<double> knots{0};
  std::vector<Vec3> distinct{points.front()};
  for (size_t i = 1; i < points.size() + (closed_ ? 1 : 0); ++i) {
    const Vec3& point = points[i % points.size()];
    const double chord = glm::distance(distinct.back(), point);
    if (chord < kSamePoint * (1 + knots.back() * kSamePoint)) continue;
    knots.push_back(knots.back() + chord);
    distinct.push_back(point);
  }
  Spline spline(knots, distinct, closed_ ? Spline::Ends::kJoined : Spline::Ends::kMoving);
  marks_.push_back({0, 0, points.front()});
  for (size_t i = 1; i < knots.size(); ++i) {
    for (int part = 1; part <= kMarksPerSpan; ++part) {
      const double knot = std::lerp(knots[i - 1], knots[i], 1.0 * part / kMarksPerSpan);
      const Vec3 point = spline.At(knot);
      marks_.push_back({length() + glm::distance(marks_.back().point, point), knot, point});
    }
  }
  return spline;
}

Vec3 MeasuredCurve::At(double along) const {
  if (closed_ && length() > 0) along -= std::floor(along / length()) * length();
  const auto after = std::ranges::upper_bound(marks_, along, {}, &Mark::along);
  if (after == marks_.begin()) return marks_.front().point;
  if (after == marks_.end()) return marks_.back().point;
  const Mark& before = *std::prev(after);
  const double share = (along - before.along) / (after->along - before.along);
  return spline_.At(std::lerp(before.knot, after->knot, share));
}

double MeasuredCurve::Nearest(const Vec3& point) const {
  double best = 0;
  double best_distance = glm::distance(point, marks_.front().point);
  for (size_t i = 1; i < marks_.size(); ++i) {
    const Mark& from = marks_[i - 1];
    const Mark& to = marks_[i];
    const double share = NearestShare(point, from.point, to.point);
    const double distance = glm::distance(point, from.point + (to.point - from.point) * share);
    if (distance < best_distance) {
      best_distance = distance;
      best = std::lerp(from.along, to.along, share);
    }
  }
  return best;
}

}  // namespace camdirector
