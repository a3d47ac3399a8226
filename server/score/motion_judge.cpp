#include "score/motion_judge.h"

#include <fmt/format.h>

#include "session/refusal.h"

namespace camdirector {
namespace {

constexpr double kShortShot = 1.975;     // s: two seconds, less the rounding to ticks
constexpr double kNoticeableJolt = 100;  // degrees/s^2
constexpr Seconds kReadableName{1.5};

}  // namespace

void MotionJudge::Add(const TickOutput& tick, const Picture& picture, bool cut,
                      const std::string& reason) {
  const Shot& shot = picture.shot;
  const double length = tick.tick_length().count();
  if (cut || !last_) {
    const std::string camera = picture.camera >= 0        ? tick.feeds->names[picture.camera]
                               : reason.empty()           ? "cut"
                               : picture.shot.hidden != 0 ? "eyes"
                                                          : "free place";
    shots_.push_back({tick.time, reason.empty()
                                     ? camera
                                     : fmt::format("{}, for {}", camera, Quoted(reason, 200))});
    last_step_.reset();
  } else {
    const auto turned = [&](const Vec3& axis) {
      return AngleBetween(last_->pose.rotation * axis, shot.pose.rotation * axis);
    };
    const Step step{shot.pose.position - last_->pose.position,
                    shot.pose.rotation * kForward - last_->pose.rotation * kForward};
    turn_speed_.Add(std::max(turned(kForward), turned(kUp)) / length);
    zoom_speed_.Add(std::log2(shot.lens.HalfHeightAt(1) / last_->lens.HalfHeightAt(1)) / length);
    fastest_move_ = std::max(fastest_move_, glm::length(step.move) / length);
    if (last_step_) {
      const double jolt =
          glm::degrees(glm::distance(step.turn, last_step_->turn)) / (length * length);
      turn_acceleration_.Add(jolt);
      worst_jolt_ = std::max(worst_jolt_, jolt);
      move_acceleration_.Add(glm::distance(step.move, last_step_->move) / (length * length));
      if (jolt > kNoticeableJolt)
        jolts_.Add(tick.time, jolt,
                   [&] { return fmt::format("the aim jolts at {:.0f} degrees/s^2", jolt); });
    }
    last_step_ = step;
  }
  if (!shot.lens.orthographic) {
    narrowest_ = std::min(narrowest_, shot.lens.fov);
    widest_ = std::max(widest_, shot.lens.fov);
  }
  NoteSubject(tick, picture);
  in_eyes_.Add(shot.hidden != 0 ? 1 : 0);
  last_ = shot;
  end_ = tick.time;
}

void MotionJudge::NoteSubject(const TickOutput& tick, const Picture& picture) {
  const std::string name = picture.subject_info ? picture.subject_info->name : "";
  if (last_ && name == subject_) return;
  const Seconds held = tick.time - std::exchange(subject_since_, tick.time);
  if (last_ && held < kReadableName - tick.tick_length()) {
    ++flicker_count_;
    flickers_.Add(tick.time, -held.count(), [&] {
      return fmt::format("the subject was {} for only {:.2f} s", Quoted(subject_), held.count());
    });
  }
  subject_ = name;
}

void MotionJudge::AddTo(Report& report) const {
  std::vector<double> lengths;  // of the shots between two cuts
  double longest = 0;
  Mean short_shots;
  Worst shortest;
  for (size_t i = 0; i < shots_.size(); ++i) {
    const bool last = i + 1 == shots_.size();
    const double length = Seconds((last ? end_ : shots_[i + 1].time) - shots_[i].time).count();
    longest = std::max(longest, length);
    if (i == 0 || last) continue;
    lengths.push_back(length);
    short_shots.Add(length < kShortShot ? 1 : 0);
    if (length < kShortShot)
      shortest.Add(shots_[i].time, -length,
                   [&] { return fmt::format("a shot lasts {:.2f} s", length); });
  }
  std::ranges::sort(lengths);
  auto& figures = report.figures;
  figures.push_back({"cuts", static_cast<double>(shots_.size()) - 1,
                     "with sudden jumps of over 3 m or 20 degrees in a tick"});
  if (!lengths.empty())
    figures.push_back({"median_shot_s",
                       (lengths[(lengths.size() - 1) / 2] + lengths[lengths.size() / 2]) / 2, "s"});
  figures.insert(
      figures.end(),
      {{"longest_shot_s", longest, "s"},
       {"short_shots", short_shots.value(), "share of shots under 2 s"},
       {"turn_speed_rms", turn_speed_.value(), "degrees/s"},
       {"turn_acceleration_rms", turn_acceleration_.value(), "degrees/s^2"},
       {"worst_jolt", worst_jolt_, "degrees/s^2, on any tick"},
       {"flickers", static_cast<double>(flicker_count_), "subjects that are named for under 1.5 s"},
       {"fastest_move", fastest_move_, "m/s"},
       {"move_acceleration_rms", move_acceleration_.value(), "m/s^2"},
       {"zoom_speed_rms", zoom_speed_.value(), "doublings/s"}});
  if (widest_ > 0)
    figures.insert(figures.end(),
                   {{"narrowest_fov", narrowest_, "degrees"}, {"widest_fov", widest_, "degrees"}});
  if (in_eyes_.value() > 0)
    figures.push_back({"eyes_share", in_eyes_.value(), "share of the time in someone's eyes"});
  jolts_.AddTo(report);
  flickers_.AddTo(report);
  shortest.AddTo(report);
  report.shots = shots_;
}

}  // namespace camdirector
