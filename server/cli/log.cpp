#include "cli/log.h"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>

namespace camdirector {
namespace {

constexpr size_t kQueuedLines = 2048;

}  // namespace

Log::Log(const std::string& level) {
  // A log reader that stalls or goes away must not stop a tick.
  std::signal(SIGPIPE, SIG_IGN);
  spdlog::init_thread_pool(kQueuedLines, 1);
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("camdirector");
  logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

Log::~Log() { spdlog::shutdown(); }

void Log::Announce(const std::string& message) {
  const spdlog::details::log_msg line("camdirector", spdlog::level::info, message);
  for (const auto& sink : spdlog::default_logger()->sinks()) sink->log(line);
}

}  // namespace camdirector
