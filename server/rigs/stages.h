#pragma once

#include "rigs/confine.h"
#include "rigs/foresight.h"
#include "rigs/framing.h"
#include "rigs/indoors.h"
#include "rigs/shake.h"
#include "rigs/walls.h"
#include "rigs/zoom.h"

namespace camdirector {

/// A stage with no settings is left out.
struct StageSettings {
  Vec3 framed_offset{0};            // m from a target to the point of it that is framed
  std::optional<double> safe_area;  // the share of the frame that must hold the targets
  Micros foresight{0};
  bool fits_near_clip = false;  // it may come nearer, to hold what is framed
  bool fits_far_clip = false;
  bool may_leave_level = false;  // it has been told to ignore walls
  bool escorts_indoors = false;
  std::optional<FramingSettings> framing;
  std::optional<ZoomSettings> zoom;
  std::optional<ConfineSettings> confine;
  std::optional<WallSettings> walls;
  std::optional<ShakeSettings> shake;
};

/// Runs a rig inside the stages that any rig can have. A later stage overrules an earlier one.
class Stages {
 public:
  struct Result {
    Shot shot;
    bool out_of_frame = false;  // a limit keeps a target out of the safe area
    bool escorts = false;       // it films one of its targets, and not all
    bool needs_cut = false;     // the shot does not follow on from the last
  };

  Result Film(Rig& rig, const StageSettings& settings, RigContext context,
              std::span<const GameEvent> events);

  void SaveOrRestore(auto& state) {
    state(last_, beat_, planned_subject_, planned_aim_, framing_, zoom_, confine_, walls_, indoors_,
          shake_);
  }

 private:
  Vec3 Slack(Rig& rig, const FramingSettings& settings, const RigContext& context);

  bool GoesIndoors(const RigContext& context, Result& result);
  void KeepInBox(const ConfineSettings& settings, const RigContext& context, bool aims, Shot& shot);
  void Compose(const Rig& rig, const FramingSettings& settings, const RigContext& context,
               Shot& shot);

  Shot last_;
  PlanningBeat beat_;
  PlannedSubject planned_subject_;
  PlannedAim planned_aim_;
  Framing framing_;
  Zoom zoom_;
  Confine confine_;
  Walls walls_;
  Indoors indoors_;
  Shake shake_;
};

/// Gives an orthographic lens with no size that of its field of view at the pivot.
void SizeOrthographic(Shot& shot);

/// Gives a lens with no focus distance that of its subject.
void Focus(Shot& shot);

}  // namespace camdirector
