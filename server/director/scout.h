#pragma once

#include <random>
#include <span>

#include "director/coverage.h"
#include "director/play_area.h"

namespace camdirector {

/// A stretch of the last plan.
struct Booking {
  Setup setup;
  int first;  // cell
  int end;    // past the last cell
};

/// Looks for free places that might make a good shot. It draws on the raw output of a standard
/// generator, which is the same everywhere.
class Scout {
 public:
  Scout(const Scene& scene, const Obstacles& walls, const PlayArea& area,
        const DirectorSettings& settings, std::mt19937& random)
      : scene_(scene),
        walls_(walls),
        area_(area),
        settings_(settings),
        judge_(scene, walls, settings),
        random_(random) {}

  /// The best of a few tries: a new place, or a change to one that is booked. Empty if none works.
  std::optional<Setup> Find(std::span<const Booking> booked);

 private:
  /// What a place is sought for.
  struct Errand {
    int cell;
    int figure;
    const Highlight* highlight;  // or null
  };

  double Between(double low, double high) { return low + (high - low) * (random_() * 0x1p-32); }
  int Below(size_t count) { return static_cast<int>(random_() % count); }

  std::optional<Errand> ChooseErrand();
  std::optional<Vec3> PlaceFor(const Errand& errand);
  std::optional<Vec3> Along(const Vec3& from, const Vec3& direction, double length) const;
  std::optional<Setup> Nudged(Setup setup);
  std::optional<Setup> Moved(const Booking& booking, const Errand& errand);
  Setup Drifting(const Vec3& place, const Errand& errand) const;
  bool MayStand(const Vec3& place, const Errand& errand) const;
  double Promise(const Setup& setup, const Errand& errand) const;

  const Scene& scene_;
  const Obstacles& walls_;
  const PlayArea& area_;
  const DirectorSettings& settings_;
  Judge judge_;
  std::mt19937& random_;
};

}  // namespace camdirector
