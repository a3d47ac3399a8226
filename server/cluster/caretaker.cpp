#include "cluster/caretaker.h"

#include <spdlog/spdlog.h>

namespace camdirector {
namespace {

constexpr std::chrono::seconds kProbeInterval{1};
constexpr int kProbesToASweep = 5;

}  // namespace

std::string Caretaker::Trouble() const {
  const std::optional<std::string> session = store_.SilentLog();
  const bool has_leases =
      WallClock::now() - leases_answered_.load() < store_.lease_length() + kProbeInterval;
  if (has_leases && !session) return "";
  return fmt::format("NATS does not answer for {}; bring back the {} it",
                     has_leases ? "the log of session " + *session : "the bucket of leases",
                     store_.replicated() ? "servers that hold" : "server that holds");
}

void Caretaker::Run(const std::stop_token& stop) {
  std::mutex waiting;
  std::condition_variable_any stopped;
  std::unique_lock lock(waiting);
  for (int round = 1;
       !stopped.wait_for(lock, stop, kProbeInterval, [&] { return stop.stop_requested(); });
       ++round) {
    try {
      store_.CheckLeases();
      leases_answered_ = WallClock::now();
      if (round % kProbesToASweep == 0) Sweep();
    } catch (const NatsError& error) {
      spdlog::debug("{}", error.what());
    }
  }
}

/// A session is adopted only if it had no owner at the last sweep either, so that a hand-over is
/// left to the node that has prepared for it.
void Caretaker::Sweep() {
  const std::vector<std::string> sessions = store_.SessionsWithLogs();
  const std::set<std::string> before = std::exchange(unowned_, {sessions.begin(), sessions.end()});
  for (const std::string& session : store_.SessionsWithLeases()) unowned_.erase(session);
  for (const std::string& session : unowned_) {
    if (before.contains(session)) adopt_(session);
  }
  store_.AddMissingReplicas();
}

}  // namespace camdirector
