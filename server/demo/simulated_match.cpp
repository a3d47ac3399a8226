#include "demo/simulated_match.h"

#include <array>
#include <cmath>

#include "math/rotation.h"

namespace camdirector {
namespace {

constexpr int kSnapshotRate = 30;  // Hz
constexpr std::array kDrivers{"amber", "birch", "coral", "dune"};

/// `angle` goes once round in 2 pi.
Vec3 CentreLine(double angle) {
  return {42 * std::sin(angle), 2 + 2 * std::cos(angle), 18 * std::sin(2 * angle)};
}

/// Each driver surges and fades on a rhythm of its own, so the lead changes hands.
double Progress(size_t driver, double time) {
  const auto k = static_cast<double>(driver);
  return 0.3 * time - 0.09 * k + 0.16 * std::sin((0.21 + 0.08 * k) * time + 2 * k);
}

/// A tower inside each loop and a stand at each end, as upright boxes with no top.
LevelFile Buildings() {
  struct Building {
    Vec2 middle;
    Vec2 half_size;
    double height;
  };
  constexpr std::array kBuildings{Building{{27, 0}, {4, 4}, 12}, Building{{-27, 0}, {4, 4}, 12},
                                  Building{{52, 0}, {2, 16}, 8}, Building{{-52, 0}, {2, 16}, 8}};
  LevelFile level;
  for (const auto& [middle, half_size, height] : kBuildings) {
    const auto first = static_cast<uint32_t>(level.vertices.size());
    for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
      const Vec2 foot = middle + corner * half_size;
      level.vertices.insert(level.vertices.end(), {{foot.x, 0, foot.y}, {foot.x, height, foot.y}});
    }
    for (uint32_t side = 0; side < 4; ++side) {
      const uint32_t left = first + 2 * side;
      const uint32_t right = first + 2 * ((side + 1) % 4);
      level.triangles.insert(level.triangles.end(),
                             {{left, left + 1, right}, {right, left + 1, right + 1}});
    }
  }
  return level;
}

Pose KartAt(size_t driver, double time) {
  const double angle = Progress(driver, time);
  const Quat facing = RotationOf(AnglesOf(CentreLine(angle + 1e-3) - CentreLine(angle)));
  const double lane = 1.8 * (static_cast<double>(driver) - 1.5);  // m right of the centre
  return {CentreLine(angle) + facing * kRight * lane, facing};
}

}  // namespace

Match SimulateRace(Seconds length) {
  Match match{.level = std::make_shared<const LevelFile>(Buildings())};
  for (const char* name : kDrivers) {
    match.entities.push_back({.id = IdOfName(name), .name = name, .tag_sets = {{"car"}}});
  }
  for (int64_t step = 0; TimeOfStep(step, kSnapshotRate) <= length; ++step) {
    const Micros time = TimeOfStep(step, kSnapshotRate);
    const double now = Seconds(time).count();
    const double before = now - 1.0 / kSnapshotRate;
    for (size_t driver = 0; driver < kDrivers.size(); ++driver) {
      const Pose pose = KartAt(driver, now);
      match.entities[driver].rows.push_back({time, pose.position, pose.rotation});
      for (size_t rival = 0; rival < kDrivers.size(); ++rival) {
        if (Progress(driver, before) < Progress(rival, before) &&
            Progress(driver, now) >= Progress(rival, now)) {
          match.events.push_back(
              {time, "overtake", match.entities[driver].id, match.entities[rival].id, 0.8});
        }
      }
    }
  }
  return match;
}

std::string_view DemoConfig() {
  return R"(
delay = 3

[[outputs]]
name = "program"
director = { cameras = ["chase", "follow"], free_places = true, min_shot = 3 }

[[cameras]]
name = "chase"
targets = { names = ["amber"] }
chase = { distance = 7 }

[[cameras]]
name = "follow"
targets = { names = ["birch"] }
framing = { foresight = 3 }
follow = { height = 7, distance = 14 }

[[cameras]]
name = "orbit"
targets = { names = ["coral"] }
orbit = { distance = 9, pitch = 25 }

[[cameras]]
name = "first_person"
targets = { names = ["dune"] }
first_person = {}

[[cameras]]
name = "group"
lens = { orthographic = true }
group = {}

[[cameras]]
name = "fly"
fly = { position = [0, 30, -48], pitch = 33 }

[[cameras]]
name = "tripod"
targets = { names = ["amber"] }
framing = { foresight = 3, safe_area = 0.6, subject_size = 0.15 }
tripod = { position = [0, 9, 34] }

[[cameras]]
name = "shoulder"
targets = { names = ["birch"] }
shoulder = { distance = 5 }
)";
}

}  // namespace camdirector
