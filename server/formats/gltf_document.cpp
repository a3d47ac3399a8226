#include "formats/gltf_document.h"

#include <google/protobuf/stubs/strutil.h>

#include <boost/endian/buffers.hpp>

namespace camdirector {
namespace {

constexpr int kFloat = 5126;
constexpr int kArrayBuffer = 34962;

}  // namespace

GltfDocument::GltfDocument()
    : root_{{"asset", {{"version", "2.0"}, {"generator", "camdirector"}}}, {"scene", 0}} {
  Add("scenes", Json::object());
}

size_t GltfDocument::Add(const std::string& list, Json item) {
  root_[list].push_back(std::move(item));
  return root_[list].size() - 1;
}

size_t GltfDocument::AddRoot(Json node) {
  const size_t index = Add("nodes", std::move(node));
  root_["scenes"][0]["nodes"].push_back(index);
  return index;
}

size_t GltfDocument::AddAccessor(std::span<const float> numbers, size_t width,
                                 bool is_vertex_data) {
  Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", numbers.size_bytes()}};
  if (is_vertex_data) view["target"] = kArrayBuffer;
  std::vector<float> least(width, INFINITY);
  std::vector<float> most(width, -INFINITY);
  for (size_t i = 0; i < numbers.size(); ++i) {
    const boost::endian::little_float32_buf_t bytes(numbers[i]);
    buffer_.append(reinterpret_cast<const char*>(bytes.data()), sizeof(float));
    least[i % width] = std::min(least[i % width], numbers[i]);
    most[i % width] = std::max(most[i % width], numbers[i]);
  }
  return Add("accessors", {{"bufferView", Add("bufferViews", std::move(view))},
                           {"componentType", kFloat},
                           {"count", numbers.size() / width},
                           {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)},
                           {"min", least},
                           {"max", most}});
}

size_t GltfDocument::AddMesh(const std::string& name, std::span<const float> corners) {
  const size_t material = Add(
      "materials",
      {{"name", name}, {"doubleSided", true}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}});
  const Json primitive{{"attributes", {{"POSITION", AddAccessor(corners, 3, true)}}},
                       {"material", material}};
  return Add("meshes", {{"name", name}, {"primitives", Json::array({primitive})}});
}

void GltfDocument::Animate(Json target, std::span<const float> times, std::span<const float> values,
                           const char* interpolation) {
  animation_["channels"].push_back(
      {{"sampler", animation_["samplers"].size()}, {"target", std::move(target)}});
  animation_["samplers"].push_back(
      {{"input", AddAccessor(times, 1, false)},
       {"output", AddAccessor(values, values.size() / times.size(), false)},
       {"interpolation", interpolation}});
}

std::string GltfDocument::Finish() {
  animation_["name"] = "match";
  Add("animations", std::move(animation_));
  std::string encoded;
  google::protobuf::Base64Escape(buffer_, &encoded);
  Add("buffers",
      {{"byteLength", buffer_.size()}, {"uri", "data:application/octet-stream;base64," + encoded}});
  return root_.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace camdirector
