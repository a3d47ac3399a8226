#include "session/level_upload.h"

#include <glm/vector_relational.hpp>

#include "session/level_overlap.h"
#include "session/refusal.h"
#include "session/values.h"

namespace camdirector {
namespace {

/// How far a vertex may be from the level's first, in metres. Floats resolve 8 mm there.
constexpr double kFarthestVertex = 1e5;

void CheckOverlap(const LevelMesh& mesh, const Limits& limits) {
  if (mesh.triangles.size() <= limits.level_overlap) return;
  const size_t overlap = OverlapOf(mesh);
  if (overlap <= limits.level_overlap) return;
  throw Refusal(v1::CODE_LIMIT,
                "about {} of the level's triangles lie over one another, too many to search in "
                "real time and more than the {} allowed; use the collision mesh, or raise {}",
                overlap, limits.level_overlap, FlagOf(&Limits::level_overlap));
}

constexpr size_t kMostVolumes = 64;  // of each kind; every camera tries each on every tick

/// The volumes so far, with those of one more part.
std::vector<Volume> WithVolumes(std::vector<Volume> volumes, const Numbers& numbers,
                                std::string_view key, Axes axes) {
  if (numbers.size() % 6 != 0) {
    throw Refusal(v1::CODE_INVALID, "{} needs 6 numbers for each box, not {} in all", key,
                  numbers.size());
  }
  if (volumes.size() + numbers.size() / 6 > kMostVolumes) {
    throw Refusal(v1::CODE_LIMIT, "a level may have {} boxes in {}; join some", kMostVolumes, key);
  }
  const std::vector<Vec3> corners = PlacesOf(numbers, axes);
  for (size_t i = 0; i < corners.size(); i += 2) {
    const Volume box{glm::min(corners[i], corners[i + 1]), glm::max(corners[i], corners[i + 1])};
    if (!(glm::length(corners[i]) + glm::length(corners[i + 1]) <= kMaxCoordinate) ||
        glm::any(glm::equal(box.low, box.high)))
      throw Refusal(v1::CODE_INVALID, "box {} of {} is flat, or is not finite", i / 2, key);
    volumes.push_back(box);
  }
  return volumes;
}

constexpr size_t kLongestPath = 4096;

void CheckShape(const v1::SetLevel& part) {
  if (part.vertices_size() % 3 != 0 || part.triangles_size() % 3 != 0) {
    throw Refusal(v1::CODE_INVALID,
                  "a level needs 3 numbers for each vertex and each triangle, not {} and {} in all",
                  part.vertices_size(), part.triangles_size());
  }
  const auto count = static_cast<uint32_t>(part.vertices_size() / 3);
  for (const uint32_t index : part.triangles()) {
    if (index < count) continue;
    throw Refusal(v1::CODE_INVALID, "a triangle uses vertex {}, but there are {}, counted from 0",
                  index, count);
  }
  if (!part.blocks().empty() && part.blocks_size() != part.triangles_size() / 3) {
    throw Refusal(v1::CODE_INVALID,
                  "blocks needs a value for each of {} triangles, or none, not {}",
                  part.triangles_size() / 3, part.blocks_size());
  }
  if (!std::ranges::all_of(part.blocks(), v1::Blocks_IsValid))
    throw Refusal(v1::CODE_INVALID, "a value in blocks is not known; use both, sight or camera");
  if (part.file().size() > kLongestPath)
    throw Refusal(v1::CODE_LIMIT, "a level's file may have {} bytes in its path", kLongestPath);
  if (!v1::Axes_IsValid(part.axes())) {
    throw Refusal(v1::CODE_INVALID, "the level's axes, {}, are not known",
                  static_cast<int>(part.axes()));
  }
}

}  // namespace

std::optional<LevelMesh> LevelUpload::Add(const v1::SetLevel& part, Axes axes,
                                          const Limits& limits) {
  if (part.part() != 0 && part.part() != next_part_) {
    throw Refusal(v1::CODE_INVALID,
                  "part {} of the level came where part {} was due, so the level is unchanged",
                  part.part(), next_part_);
  }
  CheckShape(part);
  if (part.axes() != v1::AXES_UNSPECIFIED) axes = static_cast<Axes>(part.axes());
  const bool continues = part.part() != 0;
  const size_t base = continues ? mesh_.vertices.size() : 0;
  CheckLimit(limits, &Limits::level_triangles,
             std::max((continues ? mesh_.triangles.size() : 0) + part.triangles_size() / 3,
                      (base + part.vertices_size() / 3) / 3),
             "triangles in a level");
  const std::vector<Vec3> vertices = PlacesOf(part.vertices(), axes);
  // The first corner, which is the same point however a level is split into parts.
  const Vec3 origin = base > 0 || vertices.empty()
                          ? mesh_.origin
                          : vertices[part.triangles().empty() ? 0 : part.triangles(0)];
  for (size_t i = 0; i < vertices.size(); ++i) {
    if (glm::distance(vertices[i], origin) <= kFarthestVertex &&
        glm::length(origin) <= kMaxCoordinate)
      continue;
    throw Refusal(v1::CODE_INVALID,
                  "vertex {} is not finite, or is over {} km from the level's first", i,
                  kFarthestVertex / 1000);
  }

  const LevelMesh none;
  const LevelMesh& before = continues ? mesh_ : none;
  std::vector<Volume> keep_in = WithVolumes(before.keep_in, part.keep_in(), "keep_in", axes);
  std::vector<Volume> keep_out = WithVolumes(before.keep_out, part.keep_out(), "keep_out", axes);

  if (!continues) *this = {};
  mesh_.origin = origin;
  mesh_.keep_in = std::move(keep_in);
  mesh_.keep_out = std::move(keep_out);
  for (const Vec3& vertex : vertices) {
    const glm::vec<3, float> local(vertex - origin);
    mesh_.vertices.push_back({local.x, local.y, local.z, 0});
  }
  const auto corner = [&](int i) { return static_cast<uint32_t>(base + part.triangles(i)); };
  for (int i = 0; i < part.triangles_size(); i += 3) {
    mesh_.triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    stops_.push_back(part.blocks().empty() ? Stops::kBoth : static_cast<Stops>(part.blocks(i / 3)));
  }
  next_part_ = part.more() ? part.part() + 1 : 0;
  if (part.more()) return std::nullopt;
  LevelMesh mesh = Finish();
  CheckOverlap(mesh, limits);
  return mesh;
}

/// Puts the triangles in order, and measures the volumes from the origin.
LevelMesh LevelUpload::Finish() {
  LevelMesh mesh = std::exchange(mesh_, {});
  const std::vector<Stops> stops = std::exchange(stops_, {});
  mesh.sight_only = std::ranges::count(stops, Stops::kSight);
  mesh.camera_only = std::ranges::count(stops, Stops::kCamera);
  std::array next{size_t{0}, mesh.visible() - mesh.sight_only, mesh.visible()};
  const auto unsorted = mesh.triangles;
  for (size_t i = 0; i < stops.size(); ++i)
    mesh.triangles[next[static_cast<size_t>(stops[i])]++] = unsorted[i];
  for (std::vector<Volume>* volumes : {&mesh.keep_in, &mesh.keep_out}) {
    for (Volume& box : *volumes) box = {box.low - mesh.origin, box.high - mesh.origin};
  }
  return mesh;
}

}  // namespace camdirector
