#include "world/level.h"

#include <embree3/rtcore.h>

#include <span>
#include <stdexcept>
#include <string>

#include "math/nearest.h"

namespace camdirector {
namespace {

/// m. Embree asserts on coordinates past 10^18, and no level reaches this far.
constexpr double kFarthestQuery = 1e16;

/// m. Covers the rounding of a search to floats.
constexpr double kSearchSlack = 1e-2;

std::optional<RTCRay> RayOf(const Vec3& from, const Vec3& to) {
  if (from == to || !(glm::dot(from, from) + glm::dot(to, to) < kFarthestQuery * kFarthestQuery))
    return std::nullopt;
  const glm::vec<3, float> start(from);
  const glm::vec<3, float> way(to - from);
  return RTCRay{.org_x = start.x,
                .org_y = start.y,
                .org_z = start.z,
                .dir_x = way.x,
                .dir_y = way.y,
                .dir_z = way.z,
                .tfar = 1,
                .mask = ~0U};
}

struct Search {
  const LevelMesh& mesh;
  size_t first;  // triangle of the scene that is being searched
  Vec3 point;
  double within;
  std::optional<Vec3> found;
};

/// Embree offers every triangle of a leaf, and most fail these cheap tests: by box, then by plane.
bool MayBeWithin(const Vec3& point, const std::array<Vec3, 3>& c, double distance) {
  const Vec3 off = point - glm::clamp(point, glm::min(c[0], glm::min(c[1], c[2])),
                                      glm::max(c[0], glm::max(c[1], c[2])));
  if (glm::dot(off, off) >= distance * distance) return false;
  const Vec3 normal = glm::cross(c[1] - c[0], c[2] - c[0]);
  const double height = glm::dot(point - c[0], normal);
  return height * height <= distance * distance * glm::dot(normal, normal);
}

bool Consider(RTCPointQueryFunctionArguments* arguments) {
  Search& search = *static_cast<Search*>(arguments->userPtr);
  const auto corner = [&](int i) {
    const auto& vertex =
        search.mesh.vertices[search.mesh.triangles[search.first + arguments->primID][i]];
    return Vec3(vertex[0], vertex[1], vertex[2]);
  };
  const std::array corners{corner(0), corner(1), corner(2)};
  if (!MayBeWithin(search.point, corners, search.within)) return false;
  const Vec3 nearest = NearestOnTriangle(search.point, corners);
  const double distance = glm::distance(search.point, nearest);
  if (distance >= search.within) return false;
  search.within = distance;
  search.found = nearest;
  arguments->query->radius = static_cast<float>(distance + kSearchSlack);
  return true;
}

/// Shared, since each takes one of a process's 1,024 thread-local keys. One thread leaves the other
/// cores to ticks, and gives the same tree every time.
RTCDevice Device() {
  static RTCDeviceTy* const device = rtcNewDevice("threads=1");
  return device;
}

/// Embree keeps an error for each thread.
void CheckDevice() {
  const RTCError error = rtcGetDeviceError(Device());
  if (Device() != nullptr && error == RTC_ERROR_NONE) return;
  throw std::runtime_error("cannot build the level: Embree error " + std::to_string(error));
}

}  // namespace

std::vector<float> LevelMesh::Corners(size_t first, size_t most, Axes axes) const {
  std::vector<float> numbers;
  const auto rest = std::span(triangles).first(visible()).subspan(first);
  for (const auto& triangle : rest.first(std::min(rest.size(), most))) {
    for (const uint32_t index : triangle) {
      const auto& vertex = vertices[index];
      const Vec3 corner = PositionFromCore({vertex[0], vertex[1], vertex[2]}, axes);
      for (int axis = 0; axis < 3; ++axis) numbers.push_back(static_cast<float>(corner[axis]));
    }
  }
  return numbers;
}

/// A scene for each kind of triangle that the level has.
struct Level::Index {
  struct Part {
    Stops stops;
    size_t first;  // triangle
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene;

    bool CountsFor(Stops query) const {
      return stops == Stops::kBoth || query == Stops::kBoth || stops == query;
    }
  };

  void Add(const LevelMesh& mesh, size_t first, size_t count) {
    if (count == 0) return;
    CheckDevice();
    parts.push_back({mesh.StopsOf(first), first, {rtcNewScene(Device()), rtcReleaseScene}});
    RTCScene scene = parts.back().scene.get();
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);  // no ray slips between triangles
    RTCGeometry geometry = rtcNewGeometry(Device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               mesh.vertices.data(), 0, sizeof(mesh.vertices[0]),
                               mesh.vertices.size());
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               &mesh.triangles[first], 0, sizeof(mesh.triangles[0]), count);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    CheckDevice();
  }

  std::vector<Part> parts;
};

Level::Level(LevelMesh mesh) : mesh_(std::move(mesh)) {}

Level::~Level() = default;

void Level::Prepare() const noexcept {
  try {
    Build();
  } catch (const std::exception&) {
    // The first query tries again, where there is someone to tell.
  }
  prepared_ = true;
}

void Level::Build() const {
  if (built_) return;
  const std::lock_guard lock(building_);
  if (built_) return;
  auto index = std::make_unique<Index>();
  const size_t solid = mesh_.visible() - mesh_.sight_only;
  index->Add(mesh_, 0, solid);
  index->Add(mesh_, solid, mesh_.sight_only);
  index->Add(mesh_, mesh_.visible(), mesh_.camera_only);
  index_ = std::move(index);
  built_ = true;
}

std::optional<double> Level::Hit(const Vec3& from, const Vec3& to, Stops stops) const {
  const std::optional<RTCRay> ray = RayOf(from, to);
  if (!ray) return std::nullopt;
  Build();
  RTCRayHit query{.ray = *ray, .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  for (const Index::Part& part : index_->parts) {
    if (part.CountsFor(stops)) rtcIntersect1(part.scene.get(), &context, &query);
  }
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  return query.ray.tfar;
}

bool Level::Blocks(const Vec3& from, const Vec3& to) const {
  std::optional<RTCRay> ray = RayOf(from, to);
  if (!ray) return false;
  Build();
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  for (const Index::Part& part : index_->parts) {
    if (part.CountsFor(Stops::kSight) && ray->tfar >= 0)
      rtcOccluded1(part.scene.get(), &context, &*ray);
  }
  return ray->tfar < 0;
}

std::optional<Vec3> Level::Nearest(const Vec3& point, double within, Stops stops) const {
  if (!(glm::length(point) + within < kFarthestQuery)) return std::nullopt;
  Build();
  const glm::vec<3, float> centre(point);
  RTCPointQuery query{centre.x, centre.y, centre.z, 0, static_cast<float>(within + kSearchSlack)};
  RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  Search search{mesh_, 0, point, within};
  for (const Index::Part& part : index_->parts) {
    search.first = part.first;
    if (part.CountsFor(stops)) rtcPointQuery(part.scene.get(), &query, &context, Consider, &search);
  }
  return search.found;
}

}  // namespace camdirector
