#pragma once

#include <memory>

#include "director/memory.h"
#include "director/plan.h"

namespace camdirector {

/// What the output that an inset complements is going to show.
struct MainOutput {
  std::shared_ptr<const Plan> plan;  // null unless its director's shots are on air
  EntityId subject = 0;              // on air; without a plan it is taken to stay
};

/// The part of a director that makes its output an inset: it turns the director to the events that
/// the main output will miss, and says when the picture is worth raising.
class Inset {
 public:
  void Follow(MainOutput main) { main_ = std::move(main); }

  /// Lowers the weight of what the main output will show.
  void Discount(std::span<WeighedEvent> events, const DirectorSettings& settings) const;

  /// `shots` is the inset's own plan, from the shot on air. `cut` says that this has just begun.
  bool IsWorthShowing(std::span<const PlannedShot> shots, bool cut, Micros now,
                      const DirectorSettings& settings);

  void SaveOrRestore(auto& state) { state(main_, raised_, needed_until_, raised_at_); }

 private:
  enum class Shown : uint8_t { kNot, kPartly, kWhole };

  Shown MainShows(Micros time, EntityId subject, EntityId object,
                  const DirectorSettings& settings) const;

  MainOutput main_;
  bool raised_ = false;
  Micros needed_until_ = Micros::min();  // the end of the last lead-out that it is up for
  Micros raised_at_{0};
};

}  // namespace camdirector
