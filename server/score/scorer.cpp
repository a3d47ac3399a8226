#include "score/scorer.h"

namespace camdirector {

void Scorer::Add(const TickOutput& tick, bool cut_since) {
  constexpr double kJumpMetres = 3;
  constexpr double kJumpDegrees = 20;
  if (tick.ReplayOn(feed_) != nullptr) return;
  ++ticks_;
  const Picture& picture = *tick.Find(feed_);
  const Pose& pose = picture.shot.pose;
  const Vec3 move = last_ ? pose.position - last_->position : Vec3(0);
  // A camera that keeps pace with something fast does not jump, so its move before is allowed for.
  // At the start of a shot there is none, and that of the entity that it follows stands in.
  const Vec3 pace = last_move_.value_or(last_anchor_.entity == picture.shot.anchor.entity
                                            ? picture.shot.anchor.position - last_anchor_.position
                                            : Vec3(0));
  const bool jumps = glm::length(move) > kJumpMetres && glm::distance(move, pace) > kJumpMetres;
  const bool cut =
      last_ && (picture.cut || cut_since || jumps ||
                AngleBetween(pose.rotation * kForward, last_->rotation * kForward) > kJumpDegrees);
  last_move_ = last_ && !(picture.cut || cut_since) ? std::optional(move) : std::nullopt;
  last_anchor_ = picture.shot.anchor;
  last_ = pose;
  // A director plans on beneath an operator's shot.
  const auto plan = picture.control == Control::kDirector ? tick.PlanOf(feed_) : nullptr;
  motion_.Add(tick, picture, cut, plan && !plan->shots.empty() ? plan->shots.front().reason : "");
  sight_.Add(tick, picture, cut);
}

Report Scorer::Finish(std::span<const Scorer> beside) const {
  std::vector<const SightJudge*> others;
  for (const Scorer& scorer : beside) others.push_back(&scorer.sight_);
  Report report;
  sight_.AddTo(report, others);
  motion_.AddTo(report);
  std::ranges::stable_sort(report.worst, {}, &Report::Note::time);
  return report;
}

}  // namespace camdirector
