#pragma once

#include <nlohmann/json.hpp>
#include <span>

namespace camdirector {

/// A glTF file with one scene, one animation and one embedded buffer.
class GltfDocument {
 public:
  using Json = nlohmann::json;

  GltfDocument();

  /// Appends to a top-level list, such as "cameras", and returns the index.
  size_t Add(const std::string& list, Json item);

  /// Adds a node to the scene.
  size_t AddRoot(Json node);

  /// `corners` has x, y, z of three corners for each triangle.
  size_t AddMesh(const std::string& name, std::span<const float> corners);

  /// `times` are in seconds. `values` has the same count of numbers for each of them.
  void Animate(Json target, std::span<const float> times, std::span<const float> values,
               const char* interpolation = "LINEAR");

  Json& root() { return root_; }
  std::string Finish();

 private:
  size_t AddAccessor(std::span<const float> numbers, size_t width, bool is_vertex_data);

  Json root_;
  Json animation_;
  std::string buffer_;
};

}  // namespace camdirector
