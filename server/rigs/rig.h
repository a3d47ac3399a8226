#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "math/calm_path.h"
#include "math/local_axes.h"
#include "rigs/screen.h"
#include "rigs/steering.h"
#include "world/obstacles.h"

namespace camdirector {

class StateArchive;

struct Target {
  const Actor* actor;
  Pose pose;             // for a rig that films all, only the position
  uint32_t stretch;      // changes when it teleports
  bool arrived = false;  // it was not a target on the tick before, or has teleported since
};

/// All that a rig or a stage may read on one tick. Up is always `kUp` here: for a camera that takes
/// its up from its subject, everything but `world` is in `axes`, where that subject is upright.
struct RigContext {
  const WorldView& world;
  const Obstacles& obstacles;
  std::span<const Target> targets;  // not empty, unless the rig films nobody
  Lens lens;
  Steering input;
  Seconds elapsed;
  bool fresh;             // a shot starts: stand at the goal, and keep no motion from before
  Vec3 framed_offset{0};  // m from a target to the point of it that is framed
  double safe_area = 1;   // the share of the frame that must hold the targets
  Vec3 slack{0};          // m from the subject to where framing has the rig see it

  bool foresees = false;           // the camera plans its motion, and does not chase
  std::optional<Outlook> outlook;  // set on the ticks on which it plans

  std::optional<LocalAxes> axes;
  bool faces_travel = false;  // the subject's rotation is not its own, but follows its path
  bool ignores_aim = false;   // the camera heads the way that the subject travels

  const Target& subject() const { return targets.front(); }

  // As in `WorldView`, but in this context's axes.
  Vec3 Foresee(const Target& target, Micros time) const;
  Pose PoseAt(const Target& target, Micros time) const;
  Vec3 VelocityOf(const Target& target) const;

  /// Where the subject looks: its aim if it has one, and otherwise the way that it faces.
  Quat SubjectView() const;

  /// A point that is fixed to the subject, at `offset` from its feet in its own axes. It turns
  /// about the subject's origin.
  Vec3 OnSubject(const Pose& pose, const Vec3& offset) const {
    const Vec3 origin = subject().actor->info().FeetToOrigin();
    return pose.position + origin + pose.rotation * (offset - origin);
  }

  /// Where the rig is to take its subject to be.
  Vec3 SubjectPosition() const { return subject().pose.position + slack; }

  /// For a camera that moves and aims with its subject.
  Anchor SubjectAnchor() const {
    return {subject().actor->id(), subject().pose.position + subject().actor->info().FeetToOrigin(),
            1, 1};
  }

  /// A damping time, or 0 at the start of a shot.
  Seconds Damping(Seconds time) const { return fresh ? Seconds(0) : time; }
};

/// Where an entity's feet are in other axes, given where they are when it stands up in the world's.
Vec3 FeetIn(const LocalAxes& axes, const Vec3& feet, const EntityInfo& info);

/// What a rig that films several must hold in frame.
struct Ensemble {
  std::span<const Ball> members;
  double widest_fov = 0;  // degrees that a later stage may zoom out to, to hold them
};

/// Turns targets and steering into a shot, one tick at a time.
class Rig {
 public:
  enum class Films : uint8_t { kNobody, kOne, kTwo, kAll };

  /// How the camera is held, which decides what the stages may do with it.
  enum class Mount : uint8_t {
    kArm,   // placed relative to its subject
    kHead,  // placed by itself, on a head that pans and zooms
    kEye,   // its aim is not the camera's to choose
    kFree,  // flown by hand, from wherever it is
  };

  virtual ~Rig() = default;

  virtual Films films() const { return Films::kOne; }
  virtual Mount mount() const { return Mount::kArm; }
  /// It never moves but by a cut.
  virtual bool stands() const { return false; }
  /// Where it points is the camera's to choose, so framing can apply.
  bool aims() const { return mount() == Mount::kArm || mount() == Mount::kHead; }
  /// It places several targets on screen by its own settings.
  bool composes() const { return films() == Films::kTwo || films() == Films::kAll; }

  /// Before the first `Update`. A rig that is steered by hand starts as if steered to that pose.
  virtual void StartAt(const Pose& /*pose*/) {}

  virtual Shot Update(const RigContext& context) = 0;

  /// Lists all that `Update` changes, so that another server can go on from it.
  virtual void SaveOrRestore(StateArchive& state) = 0;

  /// As of the last `Update`.
  virtual Ensemble ensemble() const { return {}; }

  /// Where the stages have put the camera.
  virtual void Placed(const Vec3& /*position*/) {}

  /// Takes the settings of `other` and keeps its own motion. False if they differ in kind.
  virtual bool Retune(const Rig& other) = 0;

  /// Whether it has asked to start a new shot, since the last call.
  bool TakeCut() { return std::exchange(wants_cut_, false); }

  void SaveOrRestoreWithCut(auto& state) {
    state(wants_cut_);
    SaveOrRestore(state);
  }

 protected:
  /// The tick is then filmed again, as the start of a shot.
  void Cut() { wants_cut_ = true; }

 private:
  bool wants_cut_ = false;
};

/// The base of a rig whose settings are one plain struct.
template <typename SettingsType>
class RigWith : public Rig {
 public:
  using Settings = SettingsType;

  explicit RigWith(const Settings& settings) : settings_(settings) {}

  bool Retune(const Rig& other) final {
    const auto* same = dynamic_cast<const RigWith*>(&other);
    if (same == nullptr) return false;
    Change(same->settings_);
    return true;
  }

 protected:
  const Settings& settings() const { return settings_; }

  /// For `StartAt`.
  void Change(const Settings& settings) { Retuned(std::exchange(settings_, settings)); }

  /// For settings that only give a starting value.
  virtual void Retuned(const Settings& /*before*/) {}

 private:
  Settings settings_;
};

}  // namespace camdirector
