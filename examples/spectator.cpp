// Prints the program camera of the example publisher. Usage: example_spectator [HOST:PORT]
#include <camdirector/spectator.h>
#include <camdirector/view.h>

#include <iostream>
#include <thread>

namespace cd = camdirector::client;
using namespace std::chrono_literals;

int main(int argc, char** argv) {
  cd::Spectator spectator({.server = argc > 1 ? argv[1] : "127.0.0.1:7710", .session = "example"});
  spectator.Subscribe("program");
  if (!spectator.Flush(5s)) {
    std::cerr << spectator.status().reason << '\n';
    return 1;
  }
  std::cerr << "waiting for the game\n";

  while (spectator.status().state != cd::LinkState::kEnded) {  // your render loop
    std::this_thread::sleep_for(100ms);
    for (const cd::Reply& reply : spectator.Poll().replies) {
      if (reply.kind != cd::Reply::Kind::kDone) std::cerr << reply.message << '\n';
    }
    if (spectator.status().state == cd::LinkState::kFailed) {
      std::cerr << spectator.status().reason << '\n';
      return 1;
    }
    // A client that has the game's clock calls Sample("program", render_time) instead.
    if (const auto shot = spectator.SampleNow("program")) {
      const cd::Pose pose = cd::FitToAspect(shot->pose, 4.0 / 3);
      std::cout << "filming " << shot->subject_name << " from " << pose.position.x << ' '
                << pose.position.y << ' ' << pose.position.z << ", fov " << pose.lens.fov << '\n';
    }
  }
  return 0;
}
