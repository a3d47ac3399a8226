// Streams a car that drives in a circle. Usage: example_publisher [HOST:PORT [SECONDS]]
#include <camdirector/publisher.h>

#include <cmath>
#include <iostream>
#include <thread>

namespace cd = camdirector::client;
using namespace std::chrono_literals;

constexpr const char* kConfig = R"(
[[cameras]]
name = "behind"
targets = { tags = ["car"] }
chase = { distance = 6 }
)";

int main(int argc, char** argv) {
  const std::chrono::duration<double> length(argc > 2 ? std::stod(argv[2]) : 30);
  cd::Publisher game({.server = argc > 1 ? argv[1] : "127.0.0.1:7710", .session = "example"},
                     {.name = "my-game", .config = kConfig});
  game.Spawn(1, {.name = "red", .tags = {"car", "red"}});

  const auto start = std::chrono::steady_clock::now();
  for (cd::GameTime time = 0s; time <= length; time += 50ms) {  // your game loop
    std::this_thread::sleep_until(start + time);
    const double angle = std::chrono::duration<double>(time).count() / 2;
    const cd::Transform car{.id = 1, .position = {20 * std::sin(angle), 0, 20 * std::cos(angle)}};
    game.Snapshot(time, {&car, 1});
    for (const cd::Reply& reply : game.Poll()) {
      if (reply.kind != cd::Reply::Kind::kDone) std::cerr << reply.message << '\n';
    }
  }

  game.End();
  if (game.Flush(5s)) return 0;
  std::cerr << game.status().reason << '\n';
  return 1;
}
