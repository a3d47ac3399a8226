#pragma once

#include <memory>

#include "director/free_camera.h"
#include "director/inset.h"
#include "director/memory.h"
#include "director/planning.h"

namespace camdirector {

/// Chooses an output's shots. It plans in rounds, each spread over the ticks before it takes
/// effect, and follows the latest plan.
class Director {
 public:
  explicit Director(DirectorSettings settings)
      : settings_(std::move(settings)), random_(settings_.seed) {}

  /// The shot on air and those planned after it stand, up to the first that the settings rule out.
  void Configure(DirectorSettings settings);
  void Restrict(Restriction restriction);
  const Restriction& restriction() const { return restriction_; }

  /// Makes no cut while this is set.
  void Hold(bool holds);

  /// For one that complements another output. Call before each `Update`.
  void Complement(MainOutput main) { inset_.Follow(std::move(main)); }

  /// Whether it shows something that the output which it complements misses.
  bool worth_showing() const { return worth_showing_; }

  /// Forgets its shots, and cuts on the next step.
  void Restart();

  /// Forgets the past too, since game time has jumped.
  void Snap();

  /// Returns the camera to show, the bank's `own` for its own, or none if it has no shot.
  CameraHandle Update(const CameraBank& bank, const Moment& moment);

  const Picture& free_picture() const { return camera_.picture(); }
  const std::shared_ptr<const Plan>& plan() const { return published_; }
  const DirectorSettings& settings() const { return settings_; }

  void SaveOrRestore(auto& state) {
    state(restriction_, random_, memory_, area_, shares_, inset_, camera_, round_, last_step_,
          round_began_, next_start_, shots_, coming_, before_, subject_, no_cut_until_, horizon_,
          hurried_, cut_, holds_, worth_showing_, outdated_, published_);
  }

 private:
  void NoteEvents(std::span<const GameEvent> events);
  void NoteComing(std::span<const GameEvent* const> coming, const WorldView& world);
  void Step(const CameraBank& bank, const Moment& moment, const WorldView& world);
  void BeginRound(const CameraBank& bank, const Moment& moment, const WorldView& world);
  void Adopt();
  void Cut(Micros now);
  bool MayStay(const CameraBank& bank, const WorldView& world) const;
  void Publish();

  DirectorSettings settings_;
  Restriction restriction_;
  std::mt19937 random_;
  Memory memory_;
  PlayArea area_;
  Shares shares_;
  Inset inset_;
  FreeCamera camera_;

  std::optional<Planning> round_;
  Micros last_step_{0};
  Micros round_began_{0};
  Micros next_start_{0};            // when the next plan takes effect
  std::vector<PlannedShot> shots_;  // the first is on air
  std::vector<GameEvent> coming_;
  std::optional<Angle> before_;  // the shot before the one on air
  EntityId subject_ = 0;         // on air
  Micros no_cut_until_ = -kMaxGameTime;
  Micros horizon_{0};               // on the last tick
  Micros hurried_ = -kMaxGameTime;  // when a coming event last cut a round short
  bool cut_ = false;                // on this tick
  bool holds_ = false;
  bool worth_showing_ = false;
  bool outdated_ = true;  // the plan was made under other rules
  std::shared_ptr<const Plan> published_;
};

}  // namespace camdirector
