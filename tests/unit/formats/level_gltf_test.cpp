#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "formats/level_file.h"
#include "support/messages.h"

namespace camdirector {
namespace {

using Json = nlohmann::json;
using Corner = std::array<float, 3>;

constexpr int kFloat = 5126;

/// A .glb file of one mesh, which a test fills in.
struct Glb {
  Json json = Json::parse(
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{}]})");
  std::string data;

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }

  /// Returns a buffer view of them.
  template <typename T>
  Json Store(const std::vector<T>& items) {
    const size_t start = data.size();
    const size_t length = items.size() * sizeof(T);
    data.append(reinterpret_cast<const char*>(items.data()), length)
        .resize((start + length + 3) / 4 * 4);
    return {{"buffer", 0}, {"byteOffset", start}, {"byteLength", length}};
  }

  size_t AddView(const Json& view) {
    json["bufferViews"].push_back(view);
    return json["bufferViews"].size() - 1;
  }

  size_t AddAccessor(Json accessor, const char* type, int component, size_t count) {
    accessor.update({{"type", type}, {"componentType", component}, {"count", count}});
    json["accessors"].push_back(accessor);
    return json["accessors"].size() - 1;
  }

  template <typename T>
  size_t AddList(const std::vector<T>& items, const char* type, int component = kFloat) {
    return AddAccessor({{"bufferView", AddView(Store(items))}}, type, component, items.size());
  }

  LevelFile Read(size_t most_triangles = 10000) {
    json["buffers"][0]["byteLength"] = data.size();
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto number = [](size_t value) {
      return std::string(reinterpret_cast<const char*>(&value), 4);
    };
    return ReadLevel({"a.glb", "glTF" + number(2) + number(28 + text.size() + data.size()) +
                                   number(text.size()) + "JSON" + text + number(data.size()) +
                                   std::string("BIN\0", 4) + data},
                     most_triangles);
  }
};

/// A bumpy floor of 800 triangles, each with corners of its own.
std::vector<Corner> Floor() {
  std::vector<Corner> corners;
  for (int cell = 0; cell < 400; ++cell) {
    for (const auto& [dx, dz] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}}) {
      const int x = cell % 20 + dx;
      const int z = cell / 20 + dz;
      corners.push_back(
          {static_cast<float>(x), static_cast<float>(x * z % 3), static_cast<float>(z)});
    }
  }
  return corners;
}

using WholeCorner = std::array<int64_t, 3>;

/// In whole decimetres, and in an order that does not depend on the file's.
std::multiset<std::set<WholeCorner>> TrianglesOf(const LevelFile& level) {
  std::multiset<std::set<WholeCorner>> triangles;
  for (const auto& triangle : level.triangles) {
    std::set<WholeCorner> corners;
    for (const uint32_t i : triangle) {
      const Vec3 vertex = level.vertices.at(i) * 10.0;
      corners.insert({std::llround(vertex.x), std::llround(vertex.y), std::llround(vertex.z)});
    }
    triangles.insert(corners);
  }
  return triangles;
}

auto Plain(const std::vector<Corner>& corners) {
  Glb file;
  file.AddList(corners, "VEC3");
  return TrianglesOf(file.Read());
}

Glb WithDraco(int method) {
  const std::vector<Corner> corners = Floor();
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(static_cast<int>(corners.size() / 3));
  const int positions =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (size_t i = 0; i < corners.size(); i += 3)
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(i / 3), &corners[i],
                                      &corners[i + 1], &corners[i + 2]);
  const auto mesh = builder.Finalize();
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
  draco::EncoderBuffer packed;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
  Glb file;
  // The counts are false, so that a limit cannot rest on them.
  file.AddAccessor(Json::object(), "VEC3", kFloat, 3);
  file.primitive()["indices"] = file.AddAccessor(Json::object(), "SCALAR", 5123, 3);
  file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", file.AddView(file.Store(*packed.buffer()))},
      {"attributes", {{"POSITION", mesh->attribute(positions)->unique_id()}}}};
  return file;
}

Glb WithMeshopt(bool filtered) {
  std::vector<Corner> corners = Floor();
  const size_t count = corners.size();
  if (filtered)
    meshopt_encodeFilterExp(corners.data(), count, sizeof(Corner), 15, Floor().front().data());
  std::vector<uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  Glb file;
  file.json["buffers"].push_back(
      {{"byteLength", count * 16},
       {"extensions", {{"EXT_meshopt_compression", {{"fallback", true}}}}}});
  const auto view_of = [&](const std::vector<unsigned char>& packed, size_t stride,
                           const char* mode, const char* filter) {
    Json meshopt = file.Store(packed);
    meshopt.update({{"byteStride", stride}, {"count", count}, {"mode", mode}, {"filter", filter}});
    return Json{
        {"bufferView", file.AddView({{"buffer", 1},
                                     {"byteLength", count * stride},
                                     {"extensions", {{"EXT_meshopt_compression", meshopt}}}})}};
  };
  std::vector<unsigned char> packed(count * 32);
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), count,
                                           sizeof(Corner)));
  file.AddAccessor(view_of(packed, sizeof(Corner), "ATTRIBUTES", filtered ? "EXPONENTIAL" : "NONE"),
                   "VEC3", kFloat, count);
  packed.resize(count * 32);
  packed.resize((filtered ? meshopt_encodeIndexSequence<uint32_t>
                          : meshopt_encodeIndexBuffer<uint32_t>)(packed.data(), packed.size(),
                                                                 indices.data(), count));
  file.primitive()["indices"] = file.AddAccessor(
      view_of(packed, 4, filtered ? "INDICES" : "TRIANGLES", "NONE"), "SCALAR", 5125, count);
  return file;
}

std::vector<Glb> CompressedFloors() {
  return {WithDraco(draco::MESH_EDGEBREAKER_ENCODING), WithDraco(draco::MESH_SEQUENTIAL_ENCODING),
          WithMeshopt(false), WithMeshopt(true)};
}

TEST(GltfLevel, DracoAndMeshoptGiveTheSameTrianglesAndMeetTheLimitUnpacked) {
  for (Glb& file : CompressedFloors()) {
    EXPECT_EQ(TrianglesOf(file.Read(800)), Plain(Floor()));
    EXPECT_THAT(ErrorOf([&] { file.Read(799); }), HasSubstr("has over 799 triangles"));
  }
}

TEST(GltfLevel, DamagedCompressedDataIsNamed) {
  for (Glb& file : CompressedFloors()) {
    std::fill(file.data.begin() + 30, file.data.end(), '\xff');
    EXPECT_THAT(ErrorOf([&] { file.Read(); }), HasSubstr("a.glb: is a broken glTF file"));
  }
}

TEST(GltfLevel, QuantisedPositionsAreScaledByTheirNode) {
  Glb file;
  file.AddList(std::vector<std::array<int16_t, 4>>{{-32768, 0, 0}, {32767, 0, 0}, {0, 0, 16384}},
               "VEC3", 5122);
  file.json["bufferViews"][0]["byteStride"] = 8;
  file.json["accessors"][0]["normalized"] = true;
  file.json["nodes"][0]["scale"] = {10, 10, 10};
  EXPECT_EQ(TrianglesOf(file.Read()), Plain({{-10, 0, 0}, {10, 0, 0}, {0, 0, 5}}));
}

TEST(GltfLevel, ASparseAccessorReplacesItemsOfAListOrOfZeros) {
  Glb file;
  file.AddList(std::vector<Corner>{{1, 1, 1}, {2, 0, 0}, {9, 9, 9}}, "VEC3");
  file.json["accessors"][0]["sparse"] = {
      {"count", 1},
      {"indices",
       {{"bufferView", file.AddView(file.Store(std::vector<uint8_t>{2}))},
        {"componentType", 5121}}},
      {"values", {{"bufferView", file.AddView(file.Store(std::vector<Corner>{{0, 0, 3}}))}}}};
  EXPECT_EQ(TrianglesOf(file.Read()), Plain({{1, 1, 1}, {2, 0, 0}, {0, 0, 3}}));
  file.json["accessors"][0].erase("bufferView");
  EXPECT_EQ(TrianglesOf(file.Read()), Plain({{0, 0, 0}, {0, 0, 0}, {0, 0, 3}}));
  file.json["accessors"][0]["count"] = 2;
  EXPECT_THAT(ErrorOf([&] { file.Read(); }), HasSubstr("replaces item 2 of 2"));
  file.json["accessors"][0]["count"] = 3'000'000'000'000;
  EXPECT_THAT(ErrorOf([&] { file.Read(); }), HasSubstr("has over 10000 triangles"));
}

TEST(GltfLevel, EachInstanceIsPlacedInsideItsNodeAndCountsAgainstTheLimit) {
  Glb file;
  file.AddList(std::vector<Corner>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, "VEC3");
  file.json["nodes"][0]["translation"] = {0, 100, 0};
  file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", file.AddList(std::vector<Corner>{{5, 0, 0}, {0, 0, 7}}, "VEC3")},
      {"ROTATION",
       file.AddList(std::vector<std::array<float, 4>>{{0, 0, 0, 1}, {0, 1, 0, 0}}, "VEC4")},
      {"SCALE", file.AddList(std::vector<Corner>{{1, 1, 1}, {2, 3, 1}}, "VEC3")}};
  EXPECT_EQ(TrianglesOf(file.Read()),
            Plain({{5, 100, 0}, {6, 100, 0}, {5, 101, 0}, {0, 100, 7}, {-2, 100, 7}, {0, 103, 7}}));
  EXPECT_THAT(ErrorOf([&] { file.Read(1); }), HasSubstr("has over 1 triangles"));
}

}  // namespace
}  // namespace camdirector
