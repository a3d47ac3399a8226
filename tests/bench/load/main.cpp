// The load generator that speed.py drives.
#include <CLI/CLI.hpp>

#include "load.h"

int main(int argc, char** argv) try {
  using namespace camdirector::bench;
  Load load;
  bool bare_sender = false;
  const std::map<std::string, Dialect> dialects{{"tcp", Dialect::kTcp},
                                                {"websocket", Dialect::kWebSocket},
                                                {"bare", Dialect::kBare},
                                                {"redis", Dialect::kRedis},
                                                {"nats", Dialect::kNats}};
  CLI::App app("Plays games into a server on loopback, and checks what its spectators get.");
  app.add_flag("--bare-sender", bare_sender, "Be the yardstick instead");
  app.add_option("--dialect", load.dialect)->transform(CLI::CheckedTransformer(dialects));
  app.add_option("--port", load.port);
  app.add_option("--game-port", load.game_port);
  app.add_option("--tls", load.tls);
  app.add_option("--entities", load.play.entities);
  app.add_option("--cameras", load.play.cameras);
  app.add_option("--rate", load.play.rate);
  app.add_option("--delay", load.play.delay);
  app.add_option("--sessions", load.sessions);
  app.add_option("--spectators", load.spectators, "Of each session");
  app.add_option("--batch", load.batch);
  app.add_option("--in-step", load.in_step, "All games send at the same moments");
  app.add_option("--frame-bytes", load.frame_bytes);
  app.add_option("--seconds", load.seconds);
  CLI11_PARSE(app, argc, argv);
  if (bare_sender) {
    RunBareSender(load.spectators);
  } else {
    RunLoad(load);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
