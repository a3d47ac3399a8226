#include "cluster/stored_level.h"

#include <algorithm>

#include "cluster/pieces.h"
#include "cluster/store.h"
#include "cluster/subjects.h"
#include "session/decode_frame.h"
#include "session/encode.h"
#include "session/values.h"

namespace camdirector {
namespace {

std::vector<Volume> VolumesIn(const Numbers& numbers) {
  std::vector<Volume> volumes;
  for (int i = 0; i + 5 < numbers.size(); i += 6)
    volumes.push_back({VectorOf(numbers, i), VectorOf(numbers, i + 3)});
  return volumes;
}

std::shared_ptr<const Level> ParseLevel(const std::string& bytes) {
  node::StoredLevel stored;
  const bool parsed = stored.ParseFromString(bytes);
  const auto vertices = static_cast<uint32_t>(stored.vertices_size() / 3);
  if (!parsed ||
      uint64_t{stored.sight_only()} + stored.camera_only() >
          static_cast<uint64_t>(stored.triangles_size() / 3) ||
      std::ranges::any_of(stored.triangles(), [&](uint32_t index) { return index >= vertices; }))
    throw NatsError("a stored level is damaged");
  LevelMesh mesh{.origin = VectorOf(stored.origin()),
                 .sight_only = stored.sight_only(),
                 .camera_only = stored.camera_only(),
                 .keep_in = VolumesIn(stored.keep_in()),
                 .keep_out = VolumesIn(stored.keep_out())};
  for (int i = 0; i + 2 < stored.vertices_size(); i += 3)
    mesh.vertices.push_back(
        {stored.vertices(i), stored.vertices(i + 1), stored.vertices(i + 2), 0});
  for (int i = 0; i + 2 < stored.triangles_size(); i += 3)
    mesh.triangles.push_back(
        {stored.triangles(i), stored.triangles(i + 1), stored.triangles(i + 2)});
  return std::make_shared<const Level>(std::move(mesh));
}

}  // namespace

std::string SerializeLevel(const LevelMesh& mesh) {
  node::StoredLevel stored;
  EncodePosition(mesh.origin, Axes::kUnity, *stored.mutable_origin());
  for (const auto& vertex : mesh.vertices)
    stored.mutable_vertices()->Add(vertex.begin(), vertex.begin() + 3);
  for (const auto& triangle : mesh.triangles)
    stored.mutable_triangles()->Add(triangle.begin(), triangle.end());
  stored.set_sight_only(mesh.sight_only);
  stored.set_camera_only(mesh.camera_only);
  EncodeVolumes(mesh.keep_in, Vec3(0), *stored.mutable_keep_in());
  EncodeVolumes(mesh.keep_out, Vec3(0), *stored.mutable_keep_out());
  return stored.SerializeAsString();
}

std::shared_ptr<const Level> FetchLevel(Store& store, const std::string& session,
                                        const std::string& id) {
  Assembler assembler;
  std::shared_ptr<const Level> level;
  store.Read({kLevelStream, LevelSubject(session, id)}, [&](const Store::Stored& stored) {
    if (const auto whole = assembler.Add(stored.piece)) level = ParseLevel(*whole);
  });
  return level;
}

}  // namespace camdirector
