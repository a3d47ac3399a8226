#include "formats/level_gltf.h"

#include <tiny_gltf.h>

#include <glm/gtc/type_ptr.hpp>
#include <unordered_map>

#include "formats/gltf_data.h"

namespace camdirector {
namespace {

glm::dmat4 TransformOf(const tinygltf::Node& node) {
  if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
  glm::dmat4 transform(1);
  if (node.translation.size() == 3)
    transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
  if (const auto& q = node.rotation; q.size() == 4)
    transform *= glm::mat4_cast(glm::normalize(Quat(q[3], q[0], q[1], q[2])));
  if (node.scale.size() == 3) transform = glm::scale(transform, glm::make_vec3(node.scale.data()));
  return transform;
}

/// Puts each mesh wherever the scene's nodes and instances have it.
class Flattener {
 public:
  Flattener(const std::string& file, const tinygltf::Model& model, size_t most_triangles)
      : file_(file),
        model_(model),
        most_triangles_(most_triangles),
        data_(file, model, most_triangles) {}

  LevelFile Flatten() {
    if (model_.scenes.empty()) throw Broken("it has no scene");
    std::vector<std::tuple<int, glm::dmat4, LevelUse>> due;
    for (const int root : Item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes)
      due.emplace_back(root, glm::dmat4(1), LevelUse::kWall);
    std::vector<bool> placed(model_.nodes.size());
    for (size_t next = 0; next < due.size(); ++next) {
      const auto [index, parent, parents_use] = due[next];
      const tinygltf::Node& node = Item(model_.nodes, index, "node");
      if (placed[index]) throw Broken(fmt::format("node {} has two parents", index));
      placed[index] = true;
      const glm::dmat4 transform = parent * TransformOf(node);
      const LevelUse use = UseNamed(node.name).value_or(parents_use);
      for (const int child : node.children) due.emplace_back(child, transform, use);
      if (node.mesh >= 0) PlaceInstances(node, transform, use);
    }
    return std::move(level_);
  }

 private:
  FileError Broken(const std::string& cause) const { return BrokenGltf(file_, cause); }

  template <typename T>
  const T& Item(const std::vector<T>& items, int index, std::string_view what) const {
    return GltfItem(file_, items, index, what);
  }

  void PlaceInstances(const tinygltf::Node& node, const glm::dmat4& transform, LevelUse use) {
    const LevelFile& mesh = MeshAt(node.mesh);
    const auto place = [&](const glm::dmat4& where) {
      const size_t first = level_.triangles.size();
      Append(mesh, where, level_);
      level_.SetUse(first, use);
    };
    const auto instancing = node.extensions.find("EXT_mesh_gpu_instancing");
    if (mesh.triangles.empty()) return;
    if (instancing == node.extensions.end() || !instancing->second.Has("attributes"))
      return place(transform);
    const tinygltf::Value& attributes = instancing->second.Get("attributes");
    std::optional<size_t> count;
    const auto list = [&](const char* name, int type) -> const GltfList* {
      if (!attributes.Has(name)) return nullptr;
      const GltfList& found =
          data_.List(attributes.Get(name).IsInt() ? attributes.Get(name).GetNumberAsInt() : -1,
                     type, "instances");
      if (std::exchange(count, found.count).value_or(found.count) != found.count)
        throw Broken("a node's lists of instances differ in length");
      return &found;
    };
    const GltfList* moves = list("TRANSLATION", TINYGLTF_TYPE_VEC3);
    const GltfList* turns = list("ROTATION", TINYGLTF_TYPE_VEC4);
    const GltfList* scales = list("SCALE", TINYGLTF_TYPE_VEC3);
    for (size_t i = 0; i < count.value_or(1); ++i) {
      glm::dmat4 placed =
          moves != nullptr ? glm::translate(transform, Vec3(moves->At(i))) : transform;
      if (turns != nullptr) {
        const glm::dvec4 q = turns->At(i);
        placed *= glm::mat4_cast(glm::normalize(Quat(q.w, q.x, q.y, q.z)));
      }
      place(scales != nullptr ? glm::scale(placed, Vec3(scales->At(i))) : placed);
    }
  }

  /// In its own axes. It is read once, however often it is placed.
  const LevelFile& MeshAt(int index) {
    const auto [mesh, is_new] = meshes_.try_emplace(index);
    if (!is_new) return mesh->second;
    for (const tinygltf::Primitive& primitive : Item(model_.meshes, index, "mesh").primitives) {
      const auto positions = primitive.attributes.find("POSITION");
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions == primitive.attributes.end())
        continue;
      const auto draco = primitive.extensions.find("KHR_draco_mesh_compression");
      Append(draco != primitive.extensions.end() ? data_.DracoMesh(draco->second, positions->second)
                                                 : TrianglesOf(primitive, positions->second),
             glm::dmat4(1), mesh->second);
    }
    return mesh->second;
  }

  LevelFile TrianglesOf(const tinygltf::Primitive& primitive, int accessor) {
    const GltfList& positions = data_.List(accessor, TINYGLTF_TYPE_VEC3, "positions");
    const GltfList* indices = primitive.indices >= 0
                                  ? &data_.List(primitive.indices, TINYGLTF_TYPE_SCALAR, "indices")
                                  : nullptr;
    const size_t corners = indices != nullptr ? indices->count : positions.count;
    const size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    if (corners >= 3) CheckTriangleCount(file_, (corners - 3) / step + 1, most_triangles_);

    // Primitives may share one long list of positions, so only those in use are kept.
    LevelFile mesh;
    std::unordered_map<size_t, uint32_t> kept;
    const auto corner = [&](size_t i) {
      const double index = indices != nullptr ? indices->At(i).x : static_cast<double>(i);
      if (!(index >= 0 && index < static_cast<double>(positions.count)))
        throw Broken(fmt::format("a triangle uses vertex {} of {}", index, positions.count));
      const auto [place, is_new] = kept.emplace(static_cast<size_t>(index), mesh.vertices.size());
      if (is_new) mesh.vertices.emplace_back(positions.At(place->first));
      return place->second;
    };
    for (size_t i = 0; i + 2 < corners; i += step)
      mesh.triangles.push_back({corner(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i),
                                corner(i + 1), corner(i + 2)});
    return mesh;
  }

  void Append(const LevelFile& part, const glm::dmat4& transform, LevelFile& whole) const {
    CheckTriangleCount(file_,
                       std::max(whole.triangles.size() + part.triangles.size(),
                                (whole.vertices.size() + part.vertices.size()) / 3),
                       most_triangles_);
    const auto first = static_cast<uint32_t>(whole.vertices.size());
    for (const Vec3& vertex : part.vertices) {
      if (!(glm::length(whole.vertices.emplace_back(transform * glm::dvec4(vertex, 1))) <=
            kMaxCoordinate))
        throw Broken("a vertex is not finite");
    }
    for (const auto& [a, b, c] : part.triangles)
      whole.triangles.push_back({first + a, first + b, first + c});
  }

  const std::string& file_;
  const tinygltf::Model& model_;
  size_t most_triangles_;
  GltfData data_;
  std::map<int, LevelFile> meshes_;
  LevelFile level_{.gltf = true};
};

}  // namespace

LevelFile ReadGltf(const TextFile& file, bool binary, size_t most_triangles) {
  const tinygltf::Model model = ParseGltf(file, binary);
  return Flattener(file.name, model, most_triangles).Flatten();
}

}  // namespace camdirector
