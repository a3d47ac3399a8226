#pragma once

#include "director/witness.h"
#include "highlights/story.h"

namespace camdirector {

/// One shot of a reel, of one deed or of several in quick succession.
struct ReelClip {
  struct Still {
    Micros time;
    Picture picture;
    Vec3 origin;  // the sum of the game's shifts
  };

  uint32_t epoch = 0;
  Micros from{0};
  Micros to{0};
  std::vector<const Deed*> deeds;  // by time; not empty

  // Once it has been filmed.
  std::vector<Still> stills;      // one for each tick; empty if there was nothing to film
  std::vector<Witness::Saw> saw;  // for each deed

  std::string Reason() const;
};

/// How long a reel is to be.
struct ReelLimits {
  size_t clips = 0;
  Seconds length{0};
};

/// The clips that are worth filming for such a reel, by the time of their end. They point into
/// `deeds`.
std::vector<ReelClip> ProposeClips(std::span<const Deed> deeds, const Story& story,
                                   ReelLimits limits);

/// Films a clip on the tick of its end, and keeps the best of a few takes.
void FilmClip(const TickOutput& tick, const DirectorSettings& settings, ReelClip& clip);

/// Picks the best of the filmed clips, with no deed twice and subjects varied, in the match's
/// order.
std::vector<ReelClip> ChooseClips(std::vector<ReelClip> filmed, ReelLimits limits);

}  // namespace camdirector
