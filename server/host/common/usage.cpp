#include "host/common/usage.h"

#include "session/config.h"
#include "session/tick_output.h"

namespace camdirector {
namespace {

constexpr size_t kMegabyte = 1'000'000;

/// How many bytes of a history limit a role may fill.
size_t BytesFor(v1::Role asker, size_t megabytes) {
  const size_t bytes = std::min(megabytes, SIZE_MAX / 4 / kMegabyte) * kMegabyte;
  return asker == v1::ROLE_PEER ? bytes / 4 * 3 : bytes;
}

}  // namespace

void SessionShare::CheckCapacity(const Usage& usage, const Limits& limits) {
  if (usage.draining) throw Stopping();
  CheckLimit(limits, &Limits::sessions, usage.sessions + 1, "sessions");
}

SessionShare::SessionShare(Usage& usage, const Limits& limits) : usage_(usage), limits_(limits) {
  const std::lock_guard lock(usage.mutex);
  CheckCapacity(usage, limits);
  ++usage.sessions;
  held_ = usage.history_held.emplace(usage.history_held.end(), 0);
}

SessionShare::~SessionShare() {
  SetHistory(0);
  --usage_.sessions;
  const std::lock_guard lock(usage_.mutex);
  usage_.history_held.erase(held_);
}

void SessionShare::SetHistory(size_t bytes) {
  // Unsigned arithmetic wraps, so this also subtracts.
  if (bytes != *held_) usage_.history_bytes += bytes - held_->exchange(bytes);
}

size_t Limits::* SessionShare::LimitPassed(size_t bytes, v1::Role asker) const {
  if (bytes > BytesFor(asker, limits_.session_history_mb)) return &Limits::session_history_mb;
  const size_t most = BytesFor(asker, limits_.history_mb);
  const size_t total = usage_.history_bytes - *held_ + bytes;
  // A session that is over its share can free delayed play only as that airs. Until then the other
  // sessions may take the server past its limit, though never past twice the limit.
  const bool fits = total <= most || (total <= 2 * most && IsWithinItsShare(bytes, most));
  return fits ? nullptr : &Limits::history_mb;
}

/// A session is within its share if all sessions would fit in `most`, were each capped at this
/// one's `bytes`. So the largest sessions are refused first.
bool SessionShare::IsWithinItsShare(size_t bytes, size_t most) const {
  if (bytes <= most / usage_.sessions) return true;
  const std::lock_guard lock(usage_.mutex);
  size_t total = 0;
  for (const std::atomic<size_t>& held : usage_.history_held)
    total += &held == &*held_ ? bytes : std::min(held.load(), bytes);
  return total <= most;
}

void SessionShare::CheckHistory(size_t bytes, v1::Role asker) const {
  const auto limit = LimitPassed(bytes, asker);
  if (limit == nullptr) return;
  throw Refusal(v1::CODE_LIMIT,
                "{:.1f} MB of history is more than {}{}the {} MB allowed; shorten delay or "
                "public_delay, send less, or raise {}",
                static_cast<double>(bytes) / kMegabyte,
                limit == &Limits::history_mb ? "this session's share of " : "",
                asker == v1::ROLE_PEER ? "the three quarters that peers may fill of " : "",
                limits_.*limit, FlagOf(limit));
}

size_t PublicDelayBytes(const v1::SessionConfig& config, size_t more_cameras) {
  const auto ticks = static_cast<size_t>(config.public_delay() * config.tick_rate());
  return ticks * (sizeof(TickOutput) + (CountFeeds(config) + more_cameras) * sizeof(Picture));
}

}  // namespace camdirector
