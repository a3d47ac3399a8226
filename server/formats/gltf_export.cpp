#include "formats/gltf_export.h"

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "formats/gltf_document.h"
#include "math/axes.h"

namespace camdirector {
namespace {

using Json = GltfDocument::Json;
using Keys = GltfExport::Keys;

/// Poses of entities: some 400 MB of text, near the longest that a browser can hold.
constexpr size_t kMostKeys = 8'000'000;

std::vector<float> Floats(std::initializer_list<double> numbers) {
  return {numbers.begin(), numbers.end()};
}

std::vector<float> First(const Keys& keys) {
  const auto width = static_cast<std::ptrdiff_t>(keys.values.size() / keys.times.size());
  return {keys.values.begin(), keys.values.begin() + width};
}

size_t AddMoving(GltfDocument& file, Json node, const GltfExport::Motion& motion) {
  node["translation"] = First(motion.translation);
  node["rotation"] = First(motion.rotation);
  const size_t index = file.AddRoot(std::move(node));
  file.Animate({{"node", index}, {"path", "translation"}}, motion.translation.times,
               motion.translation.values);
  file.Animate({{"node", index}, {"path", "rotation"}}, motion.rotation.times,
               motion.rotation.values);
  return index;
}

void AnimateLens(GltfDocument& file, const std::string& pointer, const Keys& keys) {
  if (std::ranges::count(keys.values, keys.values.front()) == std::ssize(keys.values)) return;
  file.root()["extensionsUsed"] = {"KHR_animation_pointer"};
  file.Animate(
      {{"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", pointer}}}}}},
      keys.times, keys.values);
}

/// A box of a size along the file's axes, whose middle is `lift` metres up.
std::vector<float> BoxCorners(const Vec3& size, double lift) {
  std::vector<float> corners;
  for (int axis = 0; axis < 3; ++axis) {
    for (const int side : {-1, 1}) {
      for (const auto& [u, v] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
        Vec3 corner;
        corner[axis] = side;
        corner[(axis + 1) % 3] = u * side;
        corner[(axis + 2) % 3] = v;
        corner = corner * size / 2.0 + kUp * lift;
        for (int k = 0; k < 3; ++k) corners.push_back(static_cast<float>(corner[k]));
      }
    }
  }
  return corners;
}

/// Its own box, a cube round its radius if it has no height, or else an upright figure.
std::vector<float> ShapeOf(const EntityInfo& info, const GltfFrame& frame) {
  if (info.box) return BoxCorners(glm::abs(frame.Position(*info.box)), 0);
  if (info.radius > 0 && !info.height) return BoxCorners(Vec3(2 * info.radius), 0);
  const double height = info.height.value_or(kPersonHeight);
  const Vec3 size = Vec3(0.6, kPersonHeight, 0.4) * (height / kPersonHeight);
  return BoxCorners(glm::abs(frame.Position(size)), height * (0.5 - info.origin_share));
}

void AddLevel(GltfDocument& file, const PlacedLevel& placed, const GltfFrame& frame) {
  if (!placed.level || placed.level->mesh().visible() == 0) return;
  const LevelMesh& mesh = placed.level->mesh();
  std::vector<float> corners = mesh.Corners(0, mesh.triangles.size(), Axes::kUnity);
  for (size_t i = 0; i < corners.size(); i += 3) {
    const Vec3 corner = frame.Position({corners[i], corners[i + 1], corners[i + 2]});
    for (int axis = 0; axis < 3; ++axis) corners[i + axis] = static_cast<float>(corner[axis]);
  }
  const Vec3 place = frame.Position(placed.place);
  file.AddRoot({{"name", "level"},
                {"mesh", file.AddMesh("level", corners)},
                {"translation", {place.x, place.y, place.z}}});
}

}  // namespace

void Keys::Add(float time, std::span<const float> value, bool jumps) {
  const float just_before = std::nextafter(time, 0.F);
  if (!times.empty() && time <= times.back()) return;  // floats resolve a tick for 9 hours
  if (jumps && !times.empty() && just_before > times.back()) {
    const std::vector<float> last(values.end() - std::ssize(value), values.end());
    times.push_back(just_before);
    values.insert(values.end(), last.begin(), last.end());
  }
  times.push_back(time);
  values.insert(values.end(), value.begin(), value.end());
}

void GltfExport::Motion::Add(float time, const Vec3& position, const Quat& turn, bool jumps) {
  translation.Add(time, Floats({position.x, position.y, position.z}), jumps);
  Quat q = turn;
  // Blender interpolates each part by itself, so neighbours must have the same sign.
  if (const auto last = rotation.values.rbegin(); !rotation.values.empty()) {
    if (glm::dot(q, Quat(last[0], last[3], last[2], last[1])) < 0) q = -q;
  }
  rotation.Add(time, Floats({q.x, q.y, q.z, q.w}), jumps);
}

void GltfExport::Add(const TickOutput& tick, bool cut) {
  const ReplayClock* replay = tick.ReplayOn(feed_);
  const Micros shown = replay != nullptr ? replay->time : tick.time;
  const WorldView world(*tick.world, shown, shown);
  if (ticks_++ == 0) start_ = tick.time;
  if (!level_.level) level_ = world.level();
  const auto time = static_cast<float>(elapsed_.count());
  elapsed_ += tick.tick_length();

  const Shot& shot = tick.Find(feed_)->shot;
  const Lens& lens = shot.lens;
  camera_.Add(time, frame_.Position(shot.pose.position), frame_.CameraRotation(shot.pose.rotation),
              cut);
  Optics& optics = lenses_.try_emplace(lens.orthographic, Optics{lens}).first->second;
  optics.height.Add(time, Floats({lens.orthographic ? lens.ortho_size : glm::radians(lens.fov)}),
                    cut);
  optics.width.Add(time, Floats({lens.ortho_size * lens.aspect}), cut);
  AddEntities(world, time, cut);
}

void GltfExport::AddEntities(const WorldView& world, float time, bool jumps) {
  keys_ += world.actors().size();
  if (keys_ > kMostKeys) {
    throw std::runtime_error("the export has over " + std::to_string(kMostKeys) +
                             " poses of entities; take a part of it with --from and --to");
  }
  for (const Actor& actor : world.actors()) {
    StandIn& stand_in = stand_ins_[actor.id()];
    const TrackPoint point = world.AsSent(actor);
    const uint64_t stretch = uint64_t{actor.life()} << 32U | point.stretch;
    if (!stand_in.info && ticks_ > 1) stand_in.scale.Add(0, Floats({0, 0, 0}), false);
    const bool appears = !stand_in.info || stand_in.last_tick + 1 != ticks_;
    if (appears) stand_in.scale.Add(time, Floats({1, 1, 1}), false);
    if (!stand_in.info) stand_in.info = actor.shared_info();
    stand_in.motion.Add(time, frame_.Position(point.pose.position),
                        frame_.EntityRotation(point.pose.rotation),
                        std::exchange(stand_in.stretch, stretch) != stretch || jumps || appears);
    stand_in.last_tick = ticks_;
  }
  for (auto& [id, stand_in] : stand_ins_) {
    if (stand_in.last_tick + 1 == ticks_) stand_in.scale.Add(time, Floats({0, 0, 0}), false);
  }
}

std::string GltfExport::Finish() const {
  GltfDocument file;
  file.root()["asset"]["extras"] = {{"feed", feed_}, {"start_time", InSeconds(start_)}};
  for (const auto& [orthographic, optics] : lenses_) {
    const char* type = orthographic ? "orthographic" : "perspective";
    Json lens{{"znear", optics.first.near_clip}, {"zfar", optics.first.far_clip}};
    lens[orthographic ? "ymag" : "yfov"] = optics.height.values.front();
    lens[orthographic ? "xmag" : "aspectRatio"] =
        orthographic ? optics.width.values.front() : optics.first.aspect;
    const std::string name = orthographic && has_two_cameras() ? feed_ + "-orthographic" : feed_;
    const size_t camera = file.Add("cameras", {{"name", name}, {"type", type}, {type, lens}});
    AddMoving(file, {{"name", name}, {"camera", camera}}, camera_);
    const std::string pointer = "/cameras/" + std::to_string(camera) + "/" + type;
    AnimateLens(file, pointer + (orthographic ? "/ymag" : "/yfov"), optics.height);
    if (orthographic) AnimateLens(file, pointer + "/xmag", optics.width);
  }
  std::map<std::vector<float>, size_t> meshes;
  for (const auto& [id, stand_in] : stand_ins_) {
    const auto [mesh, is_new] = meshes.try_emplace(ShapeOf(*stand_in.info, frame_));
    if (is_new) mesh->second = file.AddMesh("stand-in", mesh->first);
    const size_t node =
        AddMoving(file,
                  {{"name", stand_in.info->name.empty() ? std::to_string(id) : stand_in.info->name},
                   {"mesh", mesh->second},
                   {"extras", {{"id", std::to_string(id)}, {"tags", stand_in.info->tags}}}},
                  stand_in.motion);
    if (stand_in.scale.times.size() > 1)
      file.Animate({{"node", node}, {"path", "scale"}}, stand_in.scale.times, stand_in.scale.values,
                   "STEP");
  }
  AddLevel(file, level_, frame_);
  return file.Finish();
}

}  // namespace camdirector
