#pragma once

#include <array>

#include "host/common/wall_time.h"
#include "session/tick_output.h"

namespace camdirector {

// How a session's ticks reach its watchers: `SessionHost` shows each tick to a `TickSink`, such as
// `Audiences`, once for each `Tier`.

/// Old history is dropped in batches, which is quicker.
inline constexpr uint64_t kTicksBetweenForgetting = 32;

/// Who watches at which delay. Operators are with the crew.
enum Tier : uint8_t { kCrew, kPublic };

inline constexpr std::array kTiers{Tier::kCrew, Tier::kPublic};

inline Tier TierOf(v1::Role role) {
  return role == v1::ROLE_SPECTATOR ? Tier::kPublic : Tier::kCrew;
}

/// One of something for each tier.
template <typename Value>
using ByTier = std::array<Value, kTiers.size()>;

/// Where a session's ticks go as they come to air.
class TickSink {
 public:
  virtual ~TickSink() = default;

  virtual void Show(Tier tier, const TickOutput& tick) = 0;

  /// Whether a reader has fallen behind. Only an unpaced session waits for it.
  virtual bool BackedUp(WallTime now) const = 0;

  /// How many subscriptions its watchers have, if they would lose them with this process.
  virtual size_t subscriptions() const { return 0; }
};

}  // namespace camdirector
