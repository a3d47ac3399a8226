#pragma once

#include <cstdint>
#include <vector>

#include "math/vector.h"

namespace camdirector {

/// A cubic curve through points, with no jump in velocity. It rests between two equal points.
class Spline {
 public:
  enum class Ends : uint8_t { kMoving, kAtRest, kJoined };

  /// `knots` rise, one for each point. With joined ends, the last point repeats the first.
  Spline(std::vector<double> knots, std::vector<Vec3> points, Ends ends);

  /// Held beyond either end.
  Vec3 At(double knot) const;

 private:
  std::vector<double> knots_;
  std::vector<Vec3> points_;
  std::vector<Vec3> velocities_;
};

/// A spline that is measured in metres along itself.
class MeasuredCurve {
 public:
  /// `points` is not empty.
  MeasuredCurve(const std::vector<Vec3>& points, bool closed);

  double length() const { return marks_.back().along; }
  bool closed() const { return closed_; }

  /// A closed curve goes round again, and an open one is held at its ends.
  Vec3 At(double along) const;

  /// How far along the curve comes nearest to a point.
  double Nearest(const Vec3& point) const;

 private:
  struct Mark {
    double along;
    double knot;
    Vec3 point;
  };

  Spline Fit(const std::vector<Vec3>& points);

  bool closed_;
  std::vector<Mark> marks_;
  Spline spline_;
};

}  // namespace camdirector
