#include "formats/level_gltf.h"

#include <tiny_gltf.h>

#include <cstring>
#include <filesystem>
#include <glm/gtc/type_ptr.hpp>
#include <unordered_map>

#include "session/refusal.h"

namespace camdirector {
namespace {

/// These change what the numbers of a mesh mean.
constexpr std::array kCompressions{"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                   "KHR_mesh_quantization", "EXT_mesh_gpu_instancing"};

tinygltf::Model Parse(const TextFile& file, bool binary) {
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader([](auto... /*image*/) { return true; }, nullptr);
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const std::string folder = std::filesystem::path(file.name).parent_path();
  const std::string_view text = binary ? file.text : Utf8Text(file);
  const auto size = static_cast<unsigned>(text.size());
  const bool read =
      binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                           reinterpret_cast<const unsigned char*>(text.data()),
                                           size, folder)
             : loader.LoadASCIIFromString(&model, &error, &warning, text.data(), size, folder);
  for (const std::string& extension : model.extensionsUsed) {
    if (std::ranges::find(kCompressions, extension) == kCompressions.end()) continue;
    throw FileError(file.name, 0, "uses {}; export it without that", extension);
  }
  if (read) return model;
  throw FileError(file.name, 0, "cannot be read as glTF 2: {}",
                  Quoted(error.substr(0, error.find('\n')), 300));
}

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

/// tinygltf checks no index or range, so this does.
class Flattener {
 public:
  Flattener(const std::string& file, const tinygltf::Model& model, size_t most_triangles)
      : file_(file), model_(model), most_triangles_(most_triangles) {}

  LevelFile Flatten() {
    if (model_.scenes.empty()) throw Broken("it has no scene");
    std::vector<std::pair<int, glm::dmat4>> due;
    for (const int root : Item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes)
      due.emplace_back(root, glm::dmat4(1));
    std::vector<bool> placed(model_.nodes.size());
    for (size_t next = 0; next < due.size(); ++next) {
      const int index = due[next].first;
      const tinygltf::Node& node = Item(model_.nodes, index, "node");
      if (placed[index]) throw Broken(fmt::format("node {} has two parents", index));
      placed[index] = true;
      const glm::dmat4 transform = due[next].second * TransformOf(node);
      for (const int child : node.children) due.emplace_back(child, transform);
      if (node.mesh < 0) continue;
      for (const auto& primitive : Item(model_.meshes, node.mesh, "mesh").primitives)
        Add(primitive, transform);
    }
    return std::move(level_);
  }

 private:
  struct Array {
    const unsigned char* bytes;
    size_t count;
    size_t stride;
    size_t size;  // of one item

    template <typename T>
    T At(size_t i) const {
      T item{};
      std::memcpy(&item, bytes + i * stride, size);
      return item;
    }
  };

  FileError Broken(const std::string& cause) const {
    return {file_, 0, "is a broken glTF file: {}", cause};
  }

  template <typename T>
  const T& Item(const std::vector<T>& items, int index, std::string_view what) const {
    if (index >= 0 && std::cmp_less(index, items.size())) return items[index];
    throw Broken(fmt::format("it has no {} {}", what, index));
  }

  Array ArrayOf(int index, bool positions) const {
    const tinygltf::Accessor& accessor = Item(model_.accessors, index, "accessor");
    const int part = accessor.componentType;
    const bool usable =
        positions
            ? accessor.type == TINYGLTF_TYPE_VEC3 && part == TINYGLTF_COMPONENT_TYPE_FLOAT
            : accessor.type == TINYGLTF_TYPE_SCALAR && part <= TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    if (!usable || accessor.sparse.isSparse) {
      throw Broken(fmt::format("accessor {} is not a plain list of {}", index,
                               positions ? "positions" : "indices"));
    }
    const tinygltf::BufferView& view = Item(model_.bufferViews, accessor.bufferView, "buffer view");
    const std::vector<unsigned char>& data = Item(model_.buffers, view.buffer, "buffer").data;
    const size_t size = positions ? sizeof(glm::vec3) : tinygltf::GetComponentSizeInBytes(part);
    const size_t stride = std::max(view.byteStride, size);
    const size_t start = view.byteOffset + accessor.byteOffset;
    if (std::max({view.byteOffset, accessor.byteOffset, accessor.count}) > data.size() ||
        start + accessor.count * stride + size > data.size() + stride) {
      throw Broken(fmt::format("accessor {} reaches past its buffer", index));
    }
    return {data.data() + start, accessor.count, stride, size};
  }

  void Add(const tinygltf::Primitive& primitive, const glm::dmat4& transform) {
    const auto attribute = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || attribute == primitive.attributes.end()) return;
    const Array positions = ArrayOf(attribute->second, true);
    const bool indexed = primitive.indices >= 0;
    const Array indices = indexed ? ArrayOf(primitive.indices, false) : positions;

    // Primitives may share one long list of positions, so only those in use are kept.
    std::unordered_map<uint32_t, uint32_t> kept;
    const auto corner = [&](size_t i) {
      const auto index = indexed ? indices.At<uint32_t>(i) : static_cast<uint32_t>(i);
      if (index >= positions.count)
        throw Broken(fmt::format("a triangle uses vertex {} of {}", index, positions.count));
      const auto [place, is_new] = kept.emplace(index, level_.vertices.size());
      if (is_new) AddVertex(Vec3(transform * glm::dvec4(positions.At<glm::vec3>(index), 1)));
      return place->second;
    };
    const size_t step = primitive.mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
    for (size_t i = 0; i + 2 < indices.count; i += step) {
      CheckTriangleCount(file_, level_.triangles.size() + 1, most_triangles_);
      level_.triangles.push_back({corner(primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i),
                                  corner(i + 1), corner(i + 2)});
    }
  }

  void AddVertex(const Vec3& vertex) {
    if (!(glm::length(vertex) <= kMaxCoordinate)) throw Broken("a vertex is not finite");
    level_.vertices.push_back(vertex);
  }

  const std::string& file_;
  const tinygltf::Model& model_;
  size_t most_triangles_;
  LevelFile level_{.gltf = true};
};

}  // namespace

LevelFile ReadGltf(const TextFile& file, bool binary, size_t most_triangles) {
  const tinygltf::Model model = Parse(file, binary);
  return Flattener(file.name, model, most_triangles).Flatten();
}

}  // namespace camdirector
