#pragma once

#include <deque>

#include "formats/game_teller.h"
#include "highlights/reel.h"

namespace camdirector {

/// Says a reel as one publisher would: each clip is an epoch, with the game as it was then, and a
/// camera that moves as the clip's did.
class ReelTeller {
 public:
  /// `reel` is in the match's order, and not empty.
  ReelTeller(std::span<const ReelClip> reel, Axes axes) : reel_(reel), axes_(axes) {}

  /// Takes the match's ticks, in order.
  void Add(const TickOutput& tick);

  /// The session's config, as TOML.
  std::string Config(const v1::SessionConfig& filmed_with) const;

  void Play(const std::function<void(const v1::ClientMessage&)>& send) const;

 private:
  struct Told {
    std::vector<v1::ClientMessage> messages;
    std::optional<GameTeller> teller;  // until the clip is over
    std::string label;                 // of its epoch
  };

  std::span<const ReelClip> reel_;
  Axes axes_;
  std::deque<Told> told_;  // for each clip that has begun
  PlacedLevel level_;      // at the start of the last of those
};

}  // namespace camdirector
