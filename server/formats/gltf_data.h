#pragma once

#include <glm/ext/vector_double4.hpp>
#include <map>

#include "formats/gltf_model.h"
#include "formats/level_file.h"

namespace tinygltf {
class Value;
struct Accessor;
}  // namespace tinygltf

namespace camdirector {

/// The items of one accessor, as numbers.
struct GltfList {
  const unsigned char* bytes = nullptr;  // null for zeros
  size_t count = 0;
  size_t stride = 0;
  int component_type = 0;
  int components = 0;
  bool normalised = false;
  std::map<size_t, glm::dvec4> sparse;  // replaces the items at those places

  glm::dvec4 At(size_t i) const;
};

/// Reads a parsed glTF file's numbers, however they are stored: as floats, quantised, sparse, or
/// compressed by meshopt or Draco. Throws `FileError`.
class GltfData {
 public:
  GltfData(const std::string& file, const tinygltf::Model& model, size_t most_triangles)
      : file_(file), model_(model), most_triangles_(most_triangles) {}

  /// `type` is tinygltf's, and `what` names the items in a message.
  const GltfList& List(int accessor, int type, std::string_view what);

  /// Takes a primitive's KHR_draco_mesh_compression, and the accessor of its positions.
  LevelFile DracoMesh(const tinygltf::Value& extension, int positions);

 private:
  using Bytes = std::span<const unsigned char>;

  Bytes View(int index);
  Bytes InBuffer(int buffer, double offset, double length, int view) const;
  Bytes Unpack(const tinygltf::Value& meshopt, int view);
  GltfList Dense(int view, size_t offset, GltfList list, int accessor);
  void AddSparse(const tinygltf::Accessor& accessor, int index, GltfList& list);

  const std::string& file_;
  const tinygltf::Model& model_;
  size_t most_triangles_;
  std::map<int, GltfList> lists_;                       // by accessor
  std::map<int, std::vector<unsigned char>> unpacked_;  // by buffer view
  size_t unpacked_bytes_ = 0;
};

}  // namespace camdirector
