#include "formats/gltf_data.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <meshoptimizer.h>
#include <tiny_gltf.h>

#include <cstring>

namespace camdirector {
namespace {

constexpr size_t kLongestMeshoptItem = 256;  // bytes

template <typename T>
double NumberAt(const unsigned char* bytes, bool normalised) {
  T value{};
  std::memcpy(&value, bytes, sizeof(T));
  if (!normalised || std::is_floating_point_v<T>) return value;
  return std::max(-1.0, 1.0 * value / std::numeric_limits<T>::max());
}

double NumberAt(const unsigned char* bytes, int component_type, bool normalised) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return NumberAt<int8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return NumberAt<uint8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return NumberAt<int16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return NumberAt<uint16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return NumberAt<float>(bytes, normalised);
    default:
      return NumberAt<uint32_t>(bytes, normalised);
  }
}

bool IsComponentType(int type) {
  return type >= TINYGLTF_COMPONENT_TYPE_BYTE && type <= TINYGLTF_COMPONENT_TYPE_FLOAT;
}

/// A whole number in an extension, within what a level's file can hold. -1 if it is anything else.
int WholeIn(const tinygltf::Value& object, const char* key, int otherwise = -1) {
  if (!object.Has(key)) return otherwise;
  const double value = object.Get(key).IsNumber() ? object.Get(key).GetNumberAsDouble() : -1;
  return value >= 0 && value <= kMostLevelBytes ? static_cast<int>(value) : -1;
}

std::string TextIn(const tinygltf::Value& object, const char* key) {
  return object.Has(key) ? object.Get(key).Get<std::string>() : "";
}

/// False if the data is broken, or its shape is one that meshoptimizer would assert on.
bool DecodeMeshopt(const std::string& mode, const std::string& filter, size_t count, size_t stride,
                   std::span<const unsigned char> packed, unsigned char* out) {
  const bool indices = stride == 2 || stride == 4;
  if (mode == "TRIANGLES")
    return indices && count % 3 == 0 &&
           meshopt_decodeIndexBuffer(out, count, stride, packed.data(), packed.size()) == 0;
  if (mode == "INDICES")
    return indices &&
           meshopt_decodeIndexSequence(out, count, stride, packed.data(), packed.size()) == 0;
  if (mode != "ATTRIBUTES" || stride % 4 != 0 ||
      meshopt_decodeVertexBuffer(out, count, stride, packed.data(), packed.size()) != 0)
    return false;
  if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(out, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(out, count, stride);
  } else {
    // The other filters are for normals and colours, which a level does not read.
    return filter.empty() || filter == "NONE";
  }
  return true;
}

/// The most triangles or corners that Draco data says that it has, so that too large a mesh is
/// refused before any memory is taken for it. Empty if it is no mesh in the format of glTF.
std::optional<size_t> DeclaredTriangles(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
      header.encoder_type != draco::TRIANGULAR_MESH ||
      DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor) <
          DRACO_BITSTREAM_VERSION(2, 2))
    return std::nullopt;
  draco::GeometryMetadata metadata;
  if ((header.flags & METADATA_FLAG_MASK) != 0 &&
      !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
    return std::nullopt;
  const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  uint8_t traversal = 0;
  uint32_t triangles = 0;
  uint32_t points = 0;
  const bool read =
      edgebreaker
          ? buffer.Decode(&traversal) && draco::DecodeVarint(&points, &buffer) &&
                draco::DecodeVarint(&triangles, &buffer)
          : draco::DecodeVarint(&triangles, &buffer) && draco::DecodeVarint(&points, &buffer);
  return read ? std::optional(std::max(triangles, points / 3)) : std::nullopt;
}

}  // namespace

glm::dvec4 GltfList::At(size_t i) const {
  if (const auto replaced = sparse.find(i); replaced != sparse.end()) return replaced->second;
  glm::dvec4 item(0);
  const auto size = static_cast<size_t>(tinygltf::GetComponentSizeInBytes(component_type));
  for (int k = 0; bytes != nullptr && k < components; ++k)
    item[k] = NumberAt(bytes + i * stride + k * size, component_type, normalised);
  return item;
}

GltfData::Bytes GltfData::InBuffer(int buffer, double offset, double length, int view) const {
  const Bytes all = GltfItem(file_, model_.buffers, buffer, "buffer").data;
  if (offset < 0 || length < 0 || offset + length > static_cast<double>(all.size()))
    throw BrokenGltf(file_, fmt::format("buffer view {} reaches past its buffer", view));
  return all.subspan(static_cast<size_t>(offset), static_cast<size_t>(length));
}

GltfData::Bytes GltfData::Unpack(const tinygltf::Value& meshopt, int view) {
  if (const auto done = unpacked_.find(view); done != unpacked_.end()) return done->second;
  const auto broken = [&] {
    return BrokenGltf(file_,
                      fmt::format("the meshopt data of buffer view {} cannot be unpacked; it may "
                                  "be of a newer version than EXT_meshopt_compression",
                                  view));
  };
  const int count = WholeIn(meshopt, "count");
  const int stride = WholeIn(meshopt, "byteStride");
  if (count < 1 || stride < 1 || std::cmp_greater(stride, kLongestMeshoptItem)) throw broken();
  const std::string mode = TextIn(meshopt, "mode");
  // A list may hold every mesh of the file, but none has use for more than three items a triangle.
  CheckTriangleCount(file_, count / 3, most_triangles_);
  const size_t size = static_cast<size_t>(count) * stride;
  if ((unpacked_bytes_ += size) > kMostLevelBytes)
    throw FileError(file_, 0, "unpacks to over {} bytes; use the collision mesh", kMostLevelBytes);
  const Bytes packed = InBuffer(WholeIn(meshopt, "buffer"), WholeIn(meshopt, "byteOffset", 0),
                                WholeIn(meshopt, "byteLength"), view);
  std::vector<unsigned char>& bytes = unpacked_[view];
  bytes.resize(size);
  if (!DecodeMeshopt(mode, TextIn(meshopt, "filter"), count, stride, packed, bytes.data()))
    throw broken();
  return bytes;
}

GltfData::Bytes GltfData::View(int index) {
  const tinygltf::BufferView& view = GltfItem(file_, model_.bufferViews, index, "buffer view");
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (view.extensions.contains(name)) return Unpack(view.extensions.at(name), index);
  }
  // Some exporters give a view too short a length, so only the end of its buffer bounds it.
  const auto size =
      static_cast<double>(GltfItem(file_, model_.buffers, view.buffer, "buffer").data.size());
  return InBuffer(view.buffer, static_cast<double>(view.byteOffset),
                  size - static_cast<double>(view.byteOffset), index);
}

/// Gives a list, whose count and types are set, its bytes.
GltfList GltfData::Dense(int view, size_t offset, GltfList list, int accessor) {
  const Bytes bytes = View(view);
  const size_t size =
      static_cast<size_t>(tinygltf::GetComponentSizeInBytes(list.component_type)) * list.components;
  list.stride = std::max(model_.bufferViews[view].byteStride, size);
  if (std::max(offset, list.count) > bytes.size() ||
      offset + list.count * list.stride + size > bytes.size() + list.stride)
    throw BrokenGltf(file_, fmt::format("accessor {} reaches past its buffer", accessor));
  list.bytes = bytes.data() + offset;
  return list;
}

void GltfData::AddSparse(const tinygltf::Accessor& accessor, int index, GltfList& list) {
  const auto& sparse = accessor.sparse;
  if (!IsComponentType(sparse.indices.componentType))
    throw BrokenGltf(file_, fmt::format("accessor {} has sparse indices of no known type", index));
  GltfList values = list;
  values.count = sparse.count;
  values = Dense(sparse.values.bufferView, sparse.values.byteOffset, values, index);
  const GltfList places = Dense(
      sparse.indices.bufferView, sparse.indices.byteOffset,
      {.count = values.count, .component_type = sparse.indices.componentType, .components = 1},
      index);
  for (size_t i = 0; i < places.count; ++i) {
    const double place = places.At(i).x;
    if (!(place >= 0 && place < static_cast<double>(list.count)))
      throw BrokenGltf(file_,
                       fmt::format("accessor {} replaces item {} of {}", index, place, list.count));
    list.sparse[static_cast<size_t>(place)] = values.At(i);
  }
}

const GltfList& GltfData::List(int index, int type, std::string_view what) {
  const tinygltf::Accessor& accessor = GltfItem(file_, model_.accessors, index, "accessor");
  if (accessor.type != type || !IsComponentType(accessor.componentType))
    throw BrokenGltf(file_, fmt::format("accessor {} is not a list of {}", index, what));
  if (const auto known = lists_.find(index); known != lists_.end()) return known->second;
  GltfList list{.count = accessor.count,
                .component_type = accessor.componentType,
                .components = tinygltf::GetNumComponentsInType(type),
                .normalised = accessor.normalized};
  if (accessor.bufferView >= 0 || !accessor.sparse.isSparse)
    list = Dense(accessor.bufferView, accessor.byteOffset, list, index);
  if (accessor.sparse.isSparse) AddSparse(accessor, index, list);
  return lists_[index] = std::move(list);
}

LevelFile GltfData::DracoMesh(const tinygltf::Value& extension, int positions) {
  const int view = WholeIn(extension, "bufferView");
  const Bytes bytes = View(view);
  const auto broken = [&](const std::string& cause) {
    return BrokenGltf(file_, fmt::format("the Draco data of buffer view {} {}", view, cause));
  };
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::optional<size_t> declared = DeclaredTriangles(buffer);
  if (!declared) throw broken("is no mesh of version 2.2");
  CheckTriangleCount(file_, *declared, most_triangles_);
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw broken("cannot be unpacked: " + decoded.status().error_msg_string());
  const draco::Mesh& mesh = *decoded.value();
  const draco::PointAttribute* points =
      extension.Has("attributes")
          ? mesh.GetAttributeByUniqueId(WholeIn(extension.Get("attributes"), "POSITION"))
          : nullptr;
  const tinygltf::Accessor& accessor = GltfItem(file_, model_.accessors, positions, "accessor");
  if (points == nullptr || points->num_components() != 3 ||
      !IsComponentType(accessor.componentType) ||
      draco::DataTypeLength(points->data_type()) !=
          tinygltf::GetComponentSizeInBytes(accessor.componentType))
    throw broken("has no positions of its accessor's type");

  const GltfList list{.bytes = points->buffer()->data(),
                      .count = points->size(),
                      .stride = static_cast<size_t>(points->byte_stride()),
                      .component_type = accessor.componentType,
                      .components = 3,
                      .normalised = accessor.normalized};
  LevelFile level;
  for (size_t i = 0; i < list.count; ++i) level.vertices.emplace_back(list.At(i));
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    auto& triangle = level.triangles.emplace_back();
    for (size_t k = 0; k < 3; ++k) {
      const draco::PointIndex point = mesh.face(face)[k];
      triangle[k] = point < mesh.num_points() ? points->mapped_index(point).value() : UINT32_MAX;
      if (triangle[k] >= list.count) throw broken("has a triangle with no vertex");
    }
  }
  return level;
}

}  // namespace camdirector
