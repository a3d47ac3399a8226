#include "director/inset.h"

namespace camdirector {
namespace {

// Shares of an event's weight. Even one that is planned whole keeps some, since plans change.
constexpr double kPartlyShown = 0.75;
constexpr double kShownWhole = 0.35;

constexpr Micros kMargin =
    std::chrono::milliseconds(500);  // before a lead-in, and after a lead-out
constexpr Micros kShortestDrop = std::chrono::seconds(1);
constexpr Micros kShortestRaise = std::chrono::milliseconds(1500);

}  // namespace

Inset::Shown Inset::MainShows(Micros time, EntityId subject, EntityId object,
                              const DirectorSettings& settings) const {
  if (!main_.plan) {
    const bool on_air = main_.subject != 0 && (main_.subject == subject || main_.subject == object);
    return on_air ? Shown::kPartly : Shown::kNot;
  }
  for (const PlannedShot& shot : main_.plan->shots) {
    for (const PlannedShot::KeyEvent& event : shot.key_events) {
      if (event.time == time && event.subject == subject && event.object == object &&
          shot.start <= time - settings.lead_in)
        return event.whole ? Shown::kWhole : Shown::kPartly;
    }
  }
  return Shown::kNot;
}

void Inset::Discount(std::span<WeighedEvent> events, const DirectorSettings& settings) const {
  for (auto& [event, weight] : events) {
    const Shown shown = MainShows(event.time, event.subject, event.object, settings);
    if (shown != Shown::kNot) weight *= shown == Shown::kWhole ? kShownWhole : kPartlyShown;
  }
}

bool Inset::IsWorthShowing(std::span<const PlannedShot> shots, bool cut, Micros now,
                           const DirectorSettings& settings) {
  bool due = false;
  for (const PlannedShot& shot : shots) {
    for (const PlannedShot::KeyEvent& event : shot.key_events) {
      const Shown own = event.whole ? Shown::kWhole : Shown::kPartly;
      if (event.time < now || !event.is_key ||
          MainShows(event.time, event.subject, event.object, settings) >= own)
        continue;
      const Micros start = std::max(event.time - settings.lead_in - kMargin, shot.start);
      due = due || start <= now + (raised_ ? kShortestDrop : Micros(2));
      if (start <= now + Micros(2))
        needed_until_ = std::max(needed_until_, event.time + settings.lead_out);
    }
  }
  if (due && !raised_) raised_at_ = now;
  // It drops as it cuts to a shot that has nothing to add.
  if (cut && !due) needed_until_ = std::min(needed_until_, now - kMargin);
  raised_ =
      due || (raised_ && (now - kMargin < needed_until_ || now < raised_at_ + kShortestRaise));
  return raised_;
}

}  // namespace camdirector
