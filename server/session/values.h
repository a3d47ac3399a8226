#pragma once

#include <google/protobuf/repeated_field.h>

#include <optional>
#include <vector>

#include "math/axes.h"

namespace camdirector {

// Turns the values of a complete config into the core's types. The code that builds camera, stage
// and output specs uses it, as do other readers of lists of coordinates.

using Numbers = google::protobuf::RepeatedField<double>;

template <typename T>
std::optional<T> If(bool given, T value) {
  return given ? std::optional(value) : std::nullopt;
}

inline Vec2 PairOf(const Numbers& v) { return {v[0], v[1]}; }
inline Vec3 VectorOf(const Numbers& v, int first = 0) {
  return {v[first], v[first + 1], v[first + 2]};
}

/// A world position in the core's axes. Empty if the config left it out.
inline std::optional<Vec3> PlaceOf(const Numbers& v, Axes axes) {
  return v.empty() ? std::nullopt : std::optional(PositionToCore(VectorOf(v), axes));
}

inline std::vector<Vec3> PlacesOf(const Numbers& v, Axes axes) {
  std::vector<Vec3> places;
  for (int i = 0; i < v.size(); i += 3) places.push_back(PositionToCore(VectorOf(v, i), axes));
  return places;
}

}  // namespace camdirector
