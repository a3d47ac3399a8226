#include "rigs/picture_check.h"

#include <algorithm>

namespace camdirector {
namespace {

constexpr Seconds kCheckInterval{0.1};
constexpr double kLong = 1;  // s
constexpr double kForgiveness =
    0.1;                        // of the time that a picture is right, so that flicker adds up
constexpr double kProbe = 1e4;  // m

constexpr size_t IndexOf(PictureFault fault) { return static_cast<size_t>(fault); }

bool IsInFrame(const Shot& shot, const Vec3& point) {
  const Ball ball{point};
  return ShareFilled(shot, {&ball, 1}) <= 1;
}

bool IsPastClip(const Shot& shot, const Vec3& point) {
  const Vec3 seen = SeenFrom(shot.pose, point);
  return seen.z > shot.lens.far_clip ||
         (seen.z < shot.lens.near_clip && (seen.z > 0 || shot.lens.orthographic));
}

}  // namespace

PictureCheck::Faults PictureCheck::FaultsOfOne(const Shot& shot, const Subject& subject,
                                               const RigContext& context) {
  const EntityInfo& info = subject.one->actor->info();
  const Vec3 feet = subject.one->pose.position;
  const Vec3& eye = shot.pose.position;
  // With no height given, a camera that stands very near must be filming something small.
  const double height = info.height.value_or(std::min(kPersonHeight, glm::distance(eye, feet) / 2));
  const Vec3 up = shot.own_axes.value_or(kIdentity) * kUp;
  const auto at = [&](double share) {
    return feet + info.FeetToOrigin() + up * (height * (share - info.origin_share));
  };
  const Vec3 middle = at(0.5);

  Faults faults;
  faults[IndexOf(PictureFault::kPastClip)] = IsPastClip(shot, middle);
  faults[IndexOf(PictureFault::kOutOfFrame)] =
      glm::distance(eye, middle) > height / 2 &&
      std::ranges::none_of(std::array{shot.subject_point.value_or(middle), middle, at(0.75)},
                           [&](const Vec3& point) { return IsInFrame(shot, point); });

  on_ground_ = std::abs(feet.y - ground_) < height / 10 ? on_ground_ + unchecked_ : Seconds(0);
  if (on_ground_ == Seconds(0)) ground_ = feet.y;
  const Obstacles& walls = context.obstacles;
  const bool below = eye.y < feet.y - height / 4;
  if (!context.world.level().level) {
    // The only sign of a floor is a subject that stays at one height.
    faults[IndexOf(PictureFault::kUnderFloor)] =
        subject.stays_above && below && on_ground_.count() > kLong / 2;
  } else if (const Vec3 ankles = at(0.05); !subject.may_leave_level && walls.Blocks(ankles, eye)) {
    const bool under = eye.y < feet.y && walls.Blocks(eye, eye + kUp * kProbe) &&
                       !walls.Blocks(eye, eye - kUp * kProbe);
    faults[IndexOf(PictureFault::kUnderFloor)] = under;
    faults[IndexOf(PictureFault::kOutsideLevel)] =
        !under && walls.WallsRound(eye, kProbe) <= 1 && walls.WallsRound(ankles, kProbe) >= 5;
  }
  return faults;
}

void PictureCheck::Update(const Shot& shot, const Subject& subject, const RigContext& context) {
  unchecked_ += context.elapsed;
  if (unchecked_ < kCheckInterval) return;
  Faults faults = subject.one != nullptr ? FaultsOfOne(shot, subject, context) : Faults();
  const auto of_any_member = [&](PictureFault fault, const auto& test) {
    if (std::ranges::any_of(subject.members, test, &Ball::centre)) faults.set(IndexOf(fault));
  };
  const auto in_world = [&](const Vec3& point) {
    return subject.members_axes ? subject.members_axes->ToWorld(point) : point;
  };
  of_any_member(PictureFault::kPastClip,
                [&](const Vec3& point) { return IsPastClip(shot, in_world(point)); });
  of_any_member(PictureFault::kOutOfFrame,
                [&](const Vec3& point) { return !IsInFrame(shot, in_world(point)); });

  const double seconds = std::exchange(unchecked_, Seconds(0)).count();
  for (size_t i = 0; i < kPictureFaults; ++i)
    wrong_for_[i] =
        std::clamp(wrong_for_[i] + seconds * (faults[i] ? 1 : -kForgiveness), 0.0, kLong);
}

uint8_t PictureCheck::faults() const {
  Faults faults;
  for (size_t i = 0; i < kPictureFaults; ++i) faults[i] = wrong_for_[i] >= kLong;
  return static_cast<uint8_t>(faults.to_ulong());
}

}  // namespace camdirector
