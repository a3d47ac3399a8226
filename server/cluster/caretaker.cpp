#include "cluster/caretaker.h"

#include <spdlog/spdlog.h>

namespace camdirector {
namespace {

constexpr std::chrono::seconds kProbeInterval{1};
constexpr int kProbesToASweep = 5;

}  // namespace

std::string Caretaker::Trouble() const {
  const std::lock_guard lock(mutex_);
  for (const auto& [session, since] : silent_since_) {
    if (WallClock::now() - since < store_.lease_length()) continue;
    return fmt::format("NATS does not answer for {}; bring back the {} it",
                       session.empty() ? "the leases" : "the log of session " + session,
                       store_.replicated() ? "servers that hold" : "server that holds");
  }
  return "";
}

void Caretaker::Run(const std::stop_token& stop) {
  std::mutex waiting;
  std::condition_variable_any stopped;
  std::unique_lock lock(waiting);
  for (int round = 1;
       !stopped.wait_for(lock, stop, kProbeInterval, [&] { return stop.stop_requested(); });
       ++round) {
    Probe();
    try {
      if (round % kProbesToASweep == 0) Sweep();
    } catch (const NatsError& error) {
      spdlog::debug("{}", error.what());
    }
  }
}

void Caretaker::Probe() {
  std::set<std::string> doubted = store_.SilentLogs();
  doubted.insert("");
  std::map<std::string, WallTime> silent;
  for (const std::string& session : doubted) {
    const WallTime asked = WallClock::now();
    try {
      session.empty() ? store_.CheckLeases() : void(store_.HasLog(session));
    } catch (const NatsError&) {
      silent[session] = asked;
    }
  }
  const std::lock_guard lock(mutex_);
  std::erase_if(silent_since_, [&](const auto& item) { return !silent.contains(item.first); });
  silent_since_.merge(silent);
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
