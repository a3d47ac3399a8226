#include "score/scorer.h"

namespace camdirector {

void Scorer::Add(const TickOutput& tick, bool cut_since) {
  constexpr double kJumpMetres = 3;
  constexpr double kJumpDegrees = 20;
  if (tick.ReplayOn(feed_) != nullptr) return;
  ++ticks_;
  const Picture& picture = *tick.Find(feed_);
  const Pose& pose = picture.shot.pose;
  const bool cut =
      last_ &&
      (picture.cut || cut_since || glm::distance(pose.position, last_->position) > kJumpMetres ||
       AngleBetween(pose.rotation * kForward, last_->rotation * kForward) > kJumpDegrees);
  last_ = pose;
  // A director plans on beneath an operator's shot.
  const auto plan = picture.control == Control::kDirector ? tick.PlanOf(feed_) : nullptr;
  motion_.Add(tick, picture, cut, plan && !plan->shots.empty() ? plan->shots.front().reason : "");
  sight_.Add(tick, picture, cut);
}

Report Scorer::Finish() const {
  Report report;
  sight_.AddTo(report);
  motion_.AddTo(report);
  std::ranges::stable_sort(report.worst, {}, &Report::Note::time);
  return report;
}

}  // namespace camdirector
