#include "cli/log.h"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>
#include <nlohmann/json.hpp>

namespace camdirector {
namespace {

constexpr size_t kQueuedLines = 2048;

class JsonMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& line, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    const nlohmann::json message = std::string(line.payload.begin(), line.payload.end());
    out.append(message.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

}  // namespace

Log::Log(const std::string& level, bool json) {
  // A log reader that stalls or goes away must not stop a tick.
  std::signal(SIGPIPE, SIG_IGN);
  spdlog::init_thread_pool(kQueuedLines, 1);
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("camdirector");
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<JsonMessage>('*').set_pattern(
      json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
           : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v");
  logger->set_formatter(std::move(formatter));
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

Log::~Log() {
  // Held so that it is freed after its thread has been joined, an order that TSan can see.
  const auto logger = spdlog::default_logger();
  spdlog::shutdown();
}

void Log::Announce(const std::string& message) {
  const spdlog::details::log_msg line("camdirector", spdlog::level::info, message);
  for (const auto& sink : spdlog::default_logger()->sinks()) sink->log(line);
}

}  // namespace camdirector
