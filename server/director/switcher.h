#pragma once

#include "director/director.h"
#include "director/mixer.h"
#include "director/selector.h"

namespace camdirector {

inline constexpr std::string_view kProgram = "program";
inline constexpr std::string_view kPreview = "preview";

struct BlendRule {
  std::string from;  // a camera or a template; empty for any
  std::string to;
  Transition transition;
};

struct OutputSpec {
  SelectorSettings selector;
  std::vector<BlendRule> rules;
  std::optional<DirectorSettings> director;
  bool director_enabled = true;
};

/// A switched output: shows one camera at a time, and numbers its own shots.
class Switcher {
 public:
  void Configure(OutputSpec spec);
  void EnableDirector(bool enabled);
  bool has_director() const { return director_.has_value(); }
  bool director_enabled() const { return director_ && enabled_; }

  // A director takes the output back when the operators have gone, unless their order is `lasting`.

  /// From the next tick on. With no transition, the rules choose one.
  void Take(const CameraHandle& camera, std::optional<Transition> transition, bool lasting = false);
  void Hold(bool lasting);
  void Release();

  /// False if it has no director.
  bool Restrict(Restriction restriction, bool lasting);

  /// Game time has jumped.
  void Snap();

  /// The configured camera that it shows, or in place of its director's own, one on the same
  /// subject if there is one.
  const CameraHandle& camera() const;

  Control control() const;
  bool lasting() const { return shot_lasts_; }
  Restriction restriction() const { return director_ ? director_->restriction() : Restriction(); }
  bool restriction_lasts() const { return restriction_lasts_; }

  /// Null if it has none.
  const Director* director() const { return director_ ? &*director_ : nullptr; }

  /// For one whose director complements another output. Call before each `Update`.
  void Complement(MainOutput main) { director_->Complement(std::move(main)); }

  /// Whether the shots of its director's plan are the ones on air.
  bool follows_plan() const { return directed() && !selector_.taken(); }

  /// `attended` says that an operator is connected.
  Picture Update(CameraBank bank, const Moment& moment, bool attended);

  /// Null if it has no director.
  std::shared_ptr<const Plan> plan() const { return director_ ? director_->plan() : nullptr; }

  /// That of its director's own camera.
  const CameraHandle& own_camera() const { return own_camera_; }

  /// It must be configured as it was when it was saved.
  void SaveOrRestore(auto& state) {
    if (director_) state(*director_);
    state(enabled_, held_, shot_lasts_, restriction_lasts_, directors_camera_, unattended_,
          lost_for_, selector_, mixer_, ordered_);
  }

 private:
  Transition RuleFor(const CameraHandle& from, const CameraHandle& to, const Feeds& feeds) const;

  CameraHandle Direct(CameraBank& bank, const Moment& moment, bool attended);

  /// A director that is turned off keeps a shot that is held.
  bool directed() const { return director_ && (enabled_ || (held_ && !selector_.taken())); }
  void ReleaseShot();
  void TellDirector();
  void FollowNewRules(bool was_directed);

  std::optional<Director> director_;
  CameraHandle own_camera_{""};  // of its director; it has no name and no place
  bool enabled_ = true;
  bool held_ = false;
  bool shot_lasts_ = false;
  bool restriction_lasts_ = false;
  CameraHandle directors_camera_;  // as `camera` says, if its choice was on air on the last tick
  Seconds unattended_{0};
  Seconds lost_for_{0};  // the director's camera has had no target
  Selector selector_;
  Mixer mixer_;
  std::vector<BlendRule> rules_;
  std::optional<Transition> ordered_;
};

}  // namespace camdirector
