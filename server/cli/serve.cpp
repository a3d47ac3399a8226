#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <csignal>
#include <future>

#include "cli/load.h"
#include "cli/log.h"
#include "cli/terminal.h"

namespace camdirector {
namespace {

constexpr Seconds kDrainCheck{0.02};
constexpr Seconds kStopPatience{10};
constexpr Seconds kSegmentsLag{3};  // until their spectators have asked for the last one

/// The usual soft limit of 1,024 is far below --max-connections.
void AllowAllDescriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void Drain(Server& server, Seconds patience) {
  server.Drain();
  spdlog::info("draining: {} sessions have up to {} s to finish", server.sessions(),
               patience.count());
  const auto start = std::chrono::steady_clock::now();
  StopSignal again;
  while (server.sessions() > 0 && std::chrono::steady_clock::now() - start < patience &&
         !again.Wait(kDrainCheck)) {
  }
  const Seconds left = patience - (std::chrono::steady_clock::now() - start);
  if (server.sessions() == 0 && server.makes_segments() && left.count() > 0)
    again.Wait(std::min(left, kSegmentsLag));
}

/// A tick that is under way cannot be interrupted, and a signal has to work all the same.
void Stop(std::unique_ptr<Server> server) {
  const auto start = std::chrono::steady_clock::now();
  const std::future<void> stopped = std::async(std::launch::async, [&] { server.reset(); });
  StopSignal again;
  while (stopped.wait_for(kDrainCheck) != std::future_status::ready) {
    if (std::chrono::steady_clock::now() - start < kStopPatience && !again.Wait({})) continue;
    Say("not every session and connection has stopped; leaving without them");
    std::_Exit(1);
  }
}

}  // namespace

int Serve(const ServeFlags& flags) {
  StopSignal stop;
  ServerOptions options = flags.server;
  options.secret = SecretFromEnvironment();
  const LoadedConfig loaded = LoadConfig(flags.config, options.host.limits);
  options.host.default_config = loaded.config;
  options.host.default_level = LoadLevel(flags.config, loaded, options.host.limits);
  AllowAllDescriptors();
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then a full disk like any other
  const Log log(flags.log_level, flags.log_format == "json");
  auto server = std::make_unique<Server>(options);
  const bool tls = !options.tls_cert.empty();
  Log::Announce(fmt::format("listening on {}://{}", tls ? "tls" : "tcp", server->tcp_address()));
  Log::Announce(
      fmt::format("listening on {}://{}", tls ? "https" : "http", server->http_address()));
  if (options.insecure && !options.secret) spdlog::warn("--insecure: anyone may take any role");
  while (!stop.Wait(std::chrono::hours(1))) {
  }
  if (stop.signal() == SIGTERM) Drain(*server, Seconds(flags.drain_seconds));
  spdlog::info("stopping");
  Stop(std::move(server));
  return 0;
}

}  // namespace camdirector
