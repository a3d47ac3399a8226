#include "demo/simulated_match.h"

#include <array>
#include <cmath>

#include "demo/circuit.h"

namespace camdirector {
namespace {

constexpr int kSnapshotRate = 30;  // Hz
constexpr std::array kDrivers{"amber", "birch", "coral", "dune", "ember", "fern"};
constexpr std::array kTeams{"red", "blue", "yellow"};

/// Each driver surges and fades on a rhythm of its own, so the lead changes hands.
double Progress(size_t driver, double time) {
  const auto k = static_cast<double>(driver);
  return 2.4 + 0.24 * time - 0.045 * k + 0.11 * std::sin((0.17 + 0.045 * k) * time + 2 * k);
}

/// Each keeps to a lane, and they all drift across the road together.
Pose KartAt(size_t driver, double time) {
  const double angle = Progress(driver, time);
  const double lane = 1.75 * (static_cast<double>((driver * 5 + 2) % kDrivers.size()) - 2.5);
  return OnCircuit(angle, lane + 0.9 * std::sin(angle));
}

}  // namespace

Match SimulateRace(Seconds length) {
  Match match{.level = std::make_shared<const LevelFile>(CircuitLevel())};
  for (size_t i = 0; i < kDrivers.size(); ++i) {
    match.entities.push_back({.id = IdOfName(kDrivers[i]),
                              .name = kDrivers[i],
                              .tag_sets = {{"car", kTeams[i % kTeams.size()]}}});
  }
  for (int64_t step = 0; TimeOfStep(step, kSnapshotRate) <= length; ++step) {
    const Micros time = TimeOfStep(step, kSnapshotRate);
    const double now = InSeconds(time);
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

[outputs.director]
cameras = ["chase", "follow", "trackside", "rail"]
free_places = true
min_shot = 3
battle_range = 8
min_fov = 14
max_fov = 55

[[cameras]]
name = "chase"
targets = { names = ["amber"] }
chase = { distance = 6, offset = [0, 2.2, 0], half_life = 0.1 }

[[cameras]]
name = "follow"
targets = { names = ["birch"] }
lens = { fov = 45 }
framing = { foresight = 3 }
follow = { height = 6, distance = 13 }

[[cameras]]
name = "orbit"
targets = { names = ["coral"] }
lens = { fov = 50 }
orbit = { distance = 8, pitch = 22, yaw = 150 }

[[cameras]]
name = "first_person"
targets = { names = ["fern"] }
first_person = { offset = [0, 1.3, 0.3] }

[[cameras]]
name = "shoulder"
targets = { names = ["dune"] }
shoulder = { distance = 4, offset = [1, 1.5, 0] }

[[cameras]]
name = "tripod"
targets = { names = ["amber"] }
framing = { foresight = 3, safe_area = 0.6, subject_size = 0.14 }
tripod = { position = [0, 22, -52] }

[[cameras]]
name = "trackside"
targets = { names = ["ember"] }
framing = { subject_size = 0.2, offset = [0, 0.6, 0] }

[cameras.trackside]
positions = [
  [50, 7, 46], [87, 5, -12], [40, 4, -45], [-20, 5, 30],
  [-78, 5, 36], [-70, 6, -42], [-6, 12, -20],
]

[[cameras]]
name = "rail"
targets = { names = ["coral"] }
framing = { subject_size = 0.14 }
walls = { mode = "off" }
rail = { points = [[-80, 20, -48], [-30, 20, -52], [30, 20, -52], [80, 20, -48]] }

[[cameras]]
name = "duel"
targets = { names = ["amber", "birch"] }
lens = { fov = 45 }
duel = { pitch = 22, angle = 55, min_distance = 10 }

[[cameras]]
name = "group"
lens = { orthographic = true }
group = { track_height = true }

[[cameras]]
name = "path"
lens = { fov = 50 }

[cameras.path]
loop = true
relative = true
keys = [
  { time = 0, position = [-30, 16, -60], look_at = [0, 3, 0] },
  { time = 10, position = [70, 34, -70], look_at = [30, 0, 0] },
  { time = 20, position = [30, 16, 62], look_at = [0, 3, 0] },
  { time = 30, position = [-80, 34, 70], look_at = [-30, 0, 0] },
  { time = 40, position = [-30, 16, -60], look_at = [0, 3, 0] },
]

[[cameras]]
name = "fly"
fly = { position = [0, 58, -92], pitch = 35, speed = 20 }
)";
}

}  // namespace camdirector
