#pragma once

// The values of a complete config, in the core's types.

#include <google/protobuf/repeated_field.h>

#include <optional>
#include <vector>

#include "math/axes.h"

namespace camdirector {

using Numbers = google::protobuf::RepeatedField<double>;

template <typename T>
std::optional<T> If(bool given, T value) {
  return given ? std::optional(value) : std::nullopt;
}

inline Vec2 PairOf(const Numbers& v) { return {v[0], v[1]}; }
inline Vec3 VectorOf(const Numbers& v, int first = 0) {
  return {v[first], v[first + 1], v[first + 2]};
}

/// Empty if it was left out.
inline std::optional<Vec3> PlaceOf(const Numbers& v, Axes axes) {
  return v.empty() ? std::nullopt : std::optional(PositionToCore(VectorOf(v), axes));
}

inline std::vector<Vec3> PlacesOf(const Numbers& v, Axes axes) {
  std::vector<Vec3> places;
  for (int i = 0; i < v.size(); i += 3) places.push_back(PositionToCore(VectorOf(v, i), axes));
  return places;
}

}  // namespace camdirector
