#include "rigs/stages.h"

#include "math/bisection.h"

namespace camdirector {
namespace {

/// m. Stands in for the distance to the subject of a camera that has none.
constexpr double kDefaultDepth = 10;

/// Stages aim this far inside the safe area, so that rounding never puts a target outside it.
constexpr double kSafeMargin = 0.999;

/// Zooms out to hold members that the stages before have pushed out of frame.
void WidenToHold(const Ensemble& ensemble, double area, Shot& shot) {
  if (shot.lens.orthographic || shot.lens.fov >= ensemble.widest_fov) return;
  const double factor = std::min(ShareFilled(shot, ensemble.members) / area,
                                 Lens::SlopeOf(ensemble.widest_fov) / shot.lens.Slope());
  if (factor > 1 + 1e-9) shot.lens.Widen(factor);
}

/// Moves the clip distances out, so that the balls lie well between them.
void FitClips(const StageSettings& settings, std::span<const Ball> balls, Shot& shot) {
  constexpr double kLeastNear = 0.001;  // m
  constexpr double kFarMargin = 1.25;
  const Vec3 forward = shot.pose.rotation * kForward;
  double nearest = INFINITY;
  double farthest = 0;
  for (const Ball& ball : balls) {
    const double depth = glm::dot(ball.centre - shot.pose.position, forward);
    if (depth > ball.radius) nearest = std::min(nearest, depth - ball.radius);
    farthest = std::max(farthest, depth + ball.radius);
  }
  Lens& lens = shot.lens;
  if (settings.fits_near_clip) lens.near_clip = std::clamp(nearest / 2, kLeastNear, lens.near_clip);
  if (settings.fits_far_clip) lens.far_clip = std::max(lens.far_clip, farthest * kFarMargin);
}

/// Adds as much of a turn as leaves the balls in `area` of the frame, or as near it as they were.
void AddTurn(const Vec3& turn, std::span<const Ball> kept, double area, Shot& shot) {
  const Quat steady = shot.pose.rotation;
  const double allowed = std::max(area, ShareFilled(shot, kept));
  const auto holds = [&](double share) {
    shot.pose.rotation = steady * RotationOf({turn.x * share, turn.y * share}, turn.z * share);
    return ShareFilled(shot, kept) <= allowed;
  };
  if (!holds(1)) holds(GreatestShare(holds));
}

}  // namespace

void Focus(Shot& shot) {
  if (shot.lens.focus_distance > 0) return;
  const double depth =
      shot.subject_point ? SeenFrom(shot.pose, *shot.subject_point).z : kDefaultDepth;
  shot.lens.focus_distance = std::max(depth, shot.lens.near_clip);
}

void SizeOrthographic(Shot& shot) {
  if (shot.lens.ortho_size > 0) return;
  const double depth = glm::distance(shot.pose.position, shot.pivot);
  shot.lens.ortho_size = shot.lens.Slope() * (depth > 1e-3 ? depth : kDefaultDepth);
}

Vec3 Stages::Slack(Rig& rig, const FramingSettings& settings, const RigContext& context) {
  if (!context.foresees) return framing_.Slack(settings, context, last_);
  if (rig.stands()) return Vec3(0);
  if (context.fresh) {
    // A trial, to learn how far off the camera stands.
    last_ = rig.Update(context);
    SizeOrthographic(last_);
  }
  return planned_subject_.Slack(context, settings.screen.value_or(Vec2(0)), last_);
}

void Stages::Compose(const Rig& rig, const FramingSettings& settings, const RigContext& context,
                     Shot& shot) {
  const bool planned = context.foresees && rig.stands();
  if (planned) planned_aim_.Apply(context, settings.screen.value_or(Vec2(0)), zoom_, shot);
  framing_.Compose(planned ? std::nullopt : settings.screen, context, shot);
}

/// The box lies along the world's axes, whatever those of the context are.
void Stages::KeepInBox(const ConfineSettings& settings, const RigContext& context, bool aims,
                       Shot& shot) {
  if (!context.axes) return confine_.Apply(settings, context, aims, shot);
  const Shot wanted = shot;
  shot = ShotInWorld(shot, *context.axes);
  confine_.Apply(settings, context, /*reaims=*/false, shot);
  shot = ShotInWorld(shot, context.axes->Inverse());
  if (!aims || !shot.subject_point || settings.keep != ConfineSettings::Keep::kCamera) return;
  shot.pose.rotation =
      TurnBetween(*shot.subject_point - wanted.pose.position,
                  *shot.subject_point - shot.pose.position, shot.pose.rotation * kUp) *
      shot.pose.rotation;
}

/// True if the result is final, since an escort has taken the rig's place.
bool Stages::GoesIndoors(const RigContext& context, Result& result) {
  const Indoors::Outcome outcome = indoors_.Apply(context, result.shot);
  if (outcome == Indoors::Outcome::kRigsShot) return false;
  result.needs_cut = outcome == Indoors::Outcome::kNeedsCut;
  result.escorts = true;
  SizeOrthographic(result.shot);
  Focus(result.shot);
  return true;
}

Stages::Result Stages::Film(Rig& rig, const StageSettings& settings, RigContext context,
                            std::span<const GameEvent> events) {
  if (context.fresh) {
    // The zoom keeps what was steered, as a rig keeps its angles.
    framing_ = {};
    planned_subject_ = {};
    planned_aim_ = {};
    confine_ = {};
    walls_ = {};
    shake_ = {};
  }
  const Rig::Mount mount = rig.mount();
  const bool aims = rig.aims();
  const bool one_subject = aims && rig.films() == Rig::Films::kOne;
  const double area = settings.safe_area.value_or(1);
  context.framed_offset = settings.framed_offset;
  context.safe_area = settings.safe_area ? area * kSafeMargin : 1;
  const bool framed = one_subject && settings.framing;
  context.foresees = settings.foresight > Micros(0) && !context.targets.empty();
  if (context.foresees) context.outlook = beat_.Next(context, one_subject);
  if (framed) context.slack = Slack(rig, *settings.framing, context);

  Result result{rig.Update(context)};
  result.needs_cut = rig.TakeCut();
  Shot& shot = result.shot;
  if (settings.escorts_indoors && GoesIndoors(context, result)) return result;
  if (one_subject) shot.subject_point = context.subject().pose.position + context.framed_offset;
  if (shot.lens.roll != 0) shot.pose.rotation *= RotationOf({}, shot.lens.roll);
  SizeOrthographic(shot);

  const bool confines_camera =
      settings.confine && settings.confine->keep == ConfineSettings::Keep::kCamera;
  const bool confines_view = settings.confine && !confines_camera;
  if (confines_camera) KeepInBox(*settings.confine, context, aims, shot);
  if (settings.walls) {
    result.needs_cut |= !walls_.Apply(settings.walls->For(context), context, mount, shot);
  } else {
    walls_ = {};
  }
  if (settings.zoom) zoom_.Apply(*settings.zoom, context, rig, shot);
  if (framed) Compose(rig, *settings.framing, context, shot);
  WidenToHold(rig.ensemble(), context.safe_area, shot);
  if (confines_view) KeepInBox(*settings.confine, context, aims, shot);
  rig.Placed(shot.pose.position);
  last_ = shot;

  const Ball subject{shot.subject_point.value_or(Vec3(0))};
  const std::span<const Ball> kept = framed ? std::span(&subject, 1) : rig.ensemble().members;
  if (settings.shake) {
    const Vec3 turn = shake_.Turn(*settings.shake, context, events, shot.pose.position);
    AddTurn(turn, kept, context.safe_area, shot);
  }
  result.out_of_frame = ShareFilled(shot, kept) > area * (1 + 1e-9);
  if (one_subject) {
    const double radius = context.subject().actor->info().height.value_or(0) / 2;
    const Ball body{context.subject().pose.position + kUp * radius, radius};
    FitClips(settings, {&body, 1}, shot);
  } else {
    FitClips(settings, kept, shot);
  }
  Focus(shot);
  return result;
}

}  // namespace camdirector
