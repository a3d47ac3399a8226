#include <spdlog/spdlog.h>

#include "cli/load.h"
#include "cli/log.h"
#include "cli/terminal.h"

namespace camdirector {

int Serve(const ServeFlags& flags) {
  StopSignal stop;
  ServerOptions options = flags.server;
  options.host.default_config = LoadConfig(flags.config, options.host.limits).config;
  const Log log(flags.log_level);
  const Server server(options);
  Log::Announce(fmt::format("listening on tcp://{}", server.tcp_address()));
  Log::Announce(fmt::format("listening on http://{}", server.http_address()));
  while (!stop.Wait(std::chrono::hours(1))) {
  }
  spdlog::info("stopping");
  return 0;
}

}  // namespace camdirector
