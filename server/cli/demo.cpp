#include <fmt/core.h>

#include <future>

#include "cli/load.h"
#include "cli/log.h"
#include "cli/match_publisher.h"
#include "cli/terminal.h"
#include "demo/simulated_match.h"
#include "formats/match_player.h"
#include "net/token.h"

namespace camdirector {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Seconds kRaceLength{300};
constexpr Seconds kWatchInterval{0.1};

/// Publishes the race again and again, on a thread of its own.
class Race {
 public:
  explicit Race(const client::Options& options)
      : done_(std::async(std::launch::async, [options, stop = stop_.get_future().share()] {
          MatchPublisher publisher(options, {.name = "race", .config = std::string(DemoConfig())},
                                   [&](Seconds patience) {
                                     return stop.wait_for(patience) == std::future_status::ready;
                                   });
          const Match match = SimulateRace(kRaceLength);
          const auto game = [&](Axes axes, const auto& send) { PlayMatch(match, axes, send); };
          while (publisher.Play(game, [](Micros /*time*/) {})) {
          }
          publisher.End();
        })) {}
  Race(const Race&) = delete;
  Race& operator=(const Race&) = delete;
  ~Race() { stop_.set_value(); }

  /// Throws what stopped the race, if anything has.
  void Check() {
    if (done_.wait_for(Seconds(0)) == std::future_status::ready) done_.get();
  }

 private:
  std::promise<void> stop_;
  std::future<void> done_;
};

/// Where a browser on this machine finds a server that listens on every address.
std::string Browsable(const std::string& address) {
  const size_t colon = address.rfind(':');
  const std::string host = address.substr(0, colon);
  return host == "0.0.0.0" || host == "[::]" ? "localhost" + address.substr(colon) : address;
}

}  // namespace

int Demo(const DemoFlags& flags) {
  StopSignal stop;
  const Log log("error");
  ServerOptions server_options = flags.server;
  server_options.host.default_config = LoadConfig({}).config;
  server_options.secret = SecretFromEnvironment();
  const Server server(server_options);
  const auto token_for = [secret = server_options.secret](v1::Role role) {
    const auto expiry = std::chrono::system_clock::now() + std::chrono::hours(12);
    return secret ? TokenKey(*secret).Sign({role, "demo"}, expiry) : "";
  };
  Race race({.server = server.tcp_address(), .session = "demo", .token = [token_for] {
               return token_for(v1::ROLE_PUBLISHER);
             }});
  Say(fmt::format(
      "A simulated race is on. Open the console:\n\n    http://{}/{}\n\n"
      "For its poses as text: camdirector watch --server {} --session demo --feed program\n"
      "Ctrl-C stops the demo.",
      Browsable(server.http_address()),
      server_options.secret ? "#token=" + token_for(v1::ROLE_OPERATOR) : "", server.tcp_address()));

  const Clock::time_point start = Clock::now();
  while (!stop.Wait(kWatchInterval)) {
    race.Check();
    if (flags.seconds && Clock::now() - start >= Seconds(*flags.seconds)) break;
  }
  return 0;
}

}  // namespace camdirector
