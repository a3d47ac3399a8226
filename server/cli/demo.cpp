#include <algorithm>
#include <future>

#include "camdirector/operator.h"
#include "cli/load.h"
#include "cli/log.h"
#include "cli/match_publisher.h"
#include "cli/monitor_wall.h"
#include "cli/terminal.h"
#include "demo/simulated_match.h"
#include "net/token.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Seconds kRaceLength{300};
constexpr Seconds kFrameInterval{0.05};
constexpr Seconds kPlainInterval{2};  // between pictures, when they cannot be redrawn in place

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
          while (publisher.Play(match, [](Micros /*time*/) {})) {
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

/// Works the sticks as an operator would, and draws every feed.
class Gallery {
 public:
  explicit Gallery(const client::Options& options) : operator_(options) {
    operator_.Subscribe("program", {.entities = true, .plan = true});
    const LoadedConfig loaded = ReadConfig({"demo", std::string(DemoConfig())}, {}, {});
    for (const v1::CameraConfig& camera : loaded.config.cameras()) {
      cameras_.push_back(camera.name());
      operator_.Subscribe(camera.name());
    }
  }

  /// Empty until the session is on air.
  std::string Update(Seconds elapsed) {
    for (const client::Plan& plan : operator_.Poll().plans) {
      if (!plan.shots.empty()) reason_ = plan.shots.front().reason;
    }
    const std::optional<client::Sampled> program = operator_.SampleNow("program");
    if (!program) return "";
    operator_.Steer("orbit", {.look_x = 0.3});
    operator_.Steer("fly", {.look_x = 0.06 * std::cos(elapsed.count() / 3)});

    std::vector<client::Sampled> views{*program};
    for (const std::string& camera : cameras_) {
      if (auto view = operator_.SampleNow(camera)) views.push_back(*std::move(view));
    }
    return fmt::format(
        "Four karts (A to D) and walls (#); {:.1f} s\nThe director has {} on program, for {}\n{}",
        Seconds(program->time).count(), program->camera.empty() ? "a free place" : program->camera,
        Quoted(reason_), DrawMonitorWall(views, operator_.Entities(*program), *level_));
  }

 private:
  client::Operator operator_;
  std::vector<std::string> cameras_;
  std::shared_ptr<const LevelFile> level_ = SimulateRace(Seconds(0)).level;
  std::string reason_;
};

}  // namespace

int Demo(const DemoFlags& flags) {
  StopSignal stop;
  const Log log("error");
  ServerOptions server_options = flags.server;
  server_options.host.default_config = LoadConfig({}).config;
  server_options.secret = SecretFromEnvironment();
  const Server server(server_options);
  const auto options_for = [&](v1::Role role) {
    const auto token = [role, secret = server_options.secret] {
      const auto expiry = std::chrono::system_clock::now() + std::chrono::hours(1);
      return secret ? TokenKey(*secret).Sign({role, "demo"}, expiry) : "";
    };
    return client::Options{.server = server.tcp_address(), .session = "demo", .token = token};
  };
  Say(
      fmt::format("Connect to session \"demo\" at tcp://{0} or ws://{1}/v1/stream:\n"
                  "  camdirector watch --server {0} --session demo --feed program\n"
                  "The picture comes after its delay of 3 s. Ctrl-C stops the demo.",
                  server.tcp_address(), server.http_address()));

  Race race(options_for(v1::ROLE_PUBLISHER));
  Gallery gallery(options_for(v1::ROLE_OPERATOR));
  const Clock::time_point start = Clock::now();
  std::string drawn;
  Seconds next_plain{0};
  while (!stop.Wait(kFrameInterval)) {
    race.Check();
    const Seconds elapsed = Clock::now() - start;
    const std::string picture = gallery.Update(elapsed);
    if (picture.empty()) continue;
    if (OutputIsTerminal()) {
      if (!drawn.empty()) Print(fmt::format("\x1b[{}F\x1b[J", std::ranges::count(drawn, '\n')));
      Print(picture);
    } else if (elapsed >= next_plain) {
      next_plain = elapsed + kPlainInterval;
      Print(picture);
    }
    FlushOutput();
    drawn = picture;
    if (flags.seconds && elapsed.count() >= *flags.seconds) break;
  }
  return 0;
}

}  // namespace camdirector
