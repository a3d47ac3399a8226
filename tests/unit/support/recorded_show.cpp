#include "support/recorded_show.h"

#include <unistd.h>

#include <filesystem>
#include <random>

namespace camdirector {
namespace {

std::string Config(double distance) {
  return fmt::format(R"(
    tick_rate = 20
    delay = 1
    outputs = [{{ name = "program", director.cameras = ["main", "wide"] }}]
    blends = [{{ duration = 0.4 }}]
    [[cameras]]
    name = "main"
    targets.tags = ["hero"]
    follow.distance = {}
    [[cameras]]
    name = "wide"
    group = {{}}
    framing.foresight = 0.5
    [[cameras]]
    name = "free"
    fly = {{}})",
                     distance);
}

/// What happens besides the snapshots, by their count.
void Cue(int step, SimulatedRoom& room, const ClientPtr& game, const ClientPtr& desk) {
  const std::map<int, std::string> of_the_game{
      {0, "set_level { vertices: [-99, 0, -8, 999, 0, -8, 0, 400, -8] triangles: [0, 1, 2] }"},
      {25, "event { kind: 'goal' subject: 1 object: 2 importance: 1 }"},
      {30, "shift_origin { time_us: 3000000 offset { x: -20 } }"},
      {45, "at_time_us: 13000000 put_camera { toml: 'name = \"late\"\\norbit = {}' }"},
      {70, "pause {}"},
      {160, "start_epoch {}"}};
  const std::map<int, std::string> of_the_desk{
      {20, "take { camera: 'free' }"},
      {22, "steer { camera: 'free' move_z: 1 look_x: 0.3 }"},
      {35, "take { camera: 'wide' duration: 0 }"},
      {50, "release {}"},
      {90, "replay { back: 1 speed: 2 }"},
      {95, "take { camera: 'nobody' }"}};
  if (of_the_game.contains(step)) room.Send(game, of_the_game.at(step));
  if (of_the_desk.contains(step)) room.Send(desk, of_the_desk.at(step));
  if (step == 70) {
    room.Wait(2);
    room.Send(game, "resume {}");
  } else if (step == 40) {
    v1::ClientMessage message;
    message.mutable_set_config()->set_toml(Config(12));
    room.Send(game, message);
  }
}

void Run(SimulatedRoom& room, std::map<std::string, std::vector<v1::Frame>>& aired) {
  const ClientPtr game = room.Publisher(Config(10));
  const ClientPtr other = room.Join("role: ROLE_PUBLISHER name: 'other' axes: AXES_UNREAL");
  const ClientPtr desk = room.Join("role: ROLE_OPERATOR");
  for (const char* feed : RecordedShow::kFeeds)
    room.Send(desk, fmt::format("subscribe {{ feed: '{}' }}", feed));
  room.Send(other, "spawn { id: 2 name: 'rival' }");
  std::mt19937 random(7);
  for (int step = 0; step < 180; ++step) {
    Cue(step, room, game, desk);
    const double time = (step % 160) / 10.0;
    const double x = 4 * time - (step >= 30 && step < 160 ? 20 : 0);
    const double early = static_cast<double>(random() % 70) / 1000;  // s
    room.Wait(early);
    room.Send(game, SnapshotMessage(time, {{1, At(x, 0, std::sin(time))}}));
    room.Wait(0.1 - early);
    room.Send(other, SnapshotMessage(time, {{2, At(300, 100 * x, 0)}}));
  }
  room.Send(game, "end {}");
  room.Wait(2);
  for (const auto& [at, message] : desk->Frames())
    aired[message.frame().feed()].push_back(message.frame());
}

}  // namespace

TemporaryFile::TemporaryFile(std::string_view bytes)
    : path(std::filesystem::temp_directory_path() / "recording-XXXXXX") {
  close(mkstemp(path.data()));
  std::ofstream(path, std::ios::binary) << bytes;
}

TemporaryFile::~TemporaryFile() { std::remove(path.c_str()); }

Recording TemporaryFile::Open() {
  return {path, [this](const std::string& fault) { faults += fault + "\n"; }};
}

RecordedShow::RecordedShow() {
  Usage usage;
  RecordingThread recording_thread({.open =
                                        [&](const std::string& /*session*/) {
                                          return [&](std::string_view more) { bytes += more; };
                                        }},
                                   usage.metrics);
  SimulatedRoom room({.recording_thread = &recording_thread}, &usage);
  Run(room, aired);
}

}  // namespace camdirector
