#include "host/usage.h"

#include "session/config.h"
#include "session/refusal.h"
#include "session/tick_output.h"

namespace camdirector {
namespace {

size_t Megabytes(size_t bytes) { return (bytes + 999'999) / 1'000'000; }

}  // namespace

void SessionShare::CheckRoom(const Usage& usage, const Limits& limits) {
  if (usage.draining) throw Refusal(v1::CODE_SHUTTING_DOWN, "the server is stopping");
  CheckLimit(limits, &Limits::sessions, usage.sessions + 1, "sessions");
}

SessionShare::SessionShare(Usage& usage, const Limits& limits) : usage_(usage), limits_(limits) {
  CheckRoom(usage, limits);
  size_t count = usage.sessions;
  do {
    CheckLimit(limits, &Limits::sessions, count + 1, "sessions");
  } while (!usage.sessions.compare_exchange_weak(count, count + 1));
}

SessionShare::~SessionShare() {
  SetHistory(0);
  --usage_.sessions;
}

void SessionShare::SetHistory(size_t bytes) {
  // Unsigned arithmetic wraps, so this also subtracts.
  if (bytes != bytes_) usage_.history_bytes += bytes - std::exchange(bytes_, bytes);
}

void SessionShare::CheckHistory(size_t bytes, v1::Role asker) const {
  const bool peer = asker == v1::ROLE_PEER;
  const auto counted = [&](size_t real) { return Megabytes(peer ? real / 3 * 4 : real); };
  CheckLimit(limits_, &Limits::session_history_mb, counted(bytes),
             peer ? "MB of history in a session, with the quarter kept for publishers,"
                  : "MB of history in a session");
  CheckLimit(limits_, &Limits::history_mb, counted(usage_.history_bytes - bytes_ + bytes),
             "MB of history in all sessions");
}

size_t PublicDelayBytes(const v1::SessionConfig& config, size_t more_cameras) {
  const auto ticks = static_cast<size_t>(config.public_delay() * config.tick_rate());
  return ticks * (sizeof(TickOutput) + (CountFeeds(config) + more_cameras) * sizeof(Picture));
}

}  // namespace camdirector
