#pragma once

#include "director/switcher.h"
#include "session/replays.h"

namespace camdirector {

/// The cameras' side of a session: its cameras, the outputs that switch among them, and the replays
/// that cover those. `Session` hands it every command for them, and has it film each tick. A
/// command that it refuses changes nothing.
class CameraSystem {
 public:
  /// Each feed's shots count up from `first_shot`.
  CameraSystem(v1::SessionConfig config, const Limits& limits, uint32_t first_shot);

  /// `config` is complete. `only` is as for `CameraTable::Configure`.
  void Install(v1::SessionConfig config, std::string_view only = "");

  /// Handles each kind of message whose scope is the cameras or the outputs. `axes` are those of
  /// its world positions. `world` is that of the epoch on air, or null before the first tick.
  void Apply(const v1::ClientMessage& command, v1::Axes axes, const World* world);

  /// Runs every camera, output and replay, and fills in the pictures of `tick`. `attended` says
  /// that an operator is connected, and `epoch_start` is the first game time of the tick's epoch.
  void Film(const Moment& moment, bool attended, Micros epoch_start, TickOutput& tick);

  /// A warning for each camera that has by now filmed for long with no target, once.
  std::vector<std::string> TakeWarnings() { return std::exchange(warnings_, {}); }

  /// Lets the caller time each camera. Null stops that.
  void ReportFilming(Filmed filmed) { filmed_ = std::move(filmed); }

  /// A copy of the table's config, with the overrides in it.
  v1::SessionConfig ConfigInForce() const { return overrides_.AppliedTo(*table_.config()); }

  // The outputs are restored after the cameras, or not at all.
  void SaveOrRestoreCameras(StateArchive& state);
  void SaveOrRestoreOutputs(StateArchive& state);

  CameraTable& table() { return table_; }
  const CameraTable& table() const { return table_; }
  Replays& replays() { return replays_; }
  const Replays& replays() const { return replays_; }
  const Switcher& output(const std::string& name) const { return outputs_.at(name); }

 private:
  /// The output that a command names, with that name. An empty one means `program`.
  std::pair<const std::string, Switcher>& OutputNamed(std::string_view name);

  void Take(const v1::Take& take, bool lasting, const World* world);
  void Restrict(v1::Restrict restrict, bool lasting);
  void SetDirector(const v1::SetDirector& command);
  void RenewDesk();

  const Limits& limits_;
  uint32_t first_shot_;
  CameraTable table_;
  Replays::Switchers outputs_;
  std::map<std::string, MainOutput, std::less<>>
      main_outputs_;  // those that have an inset, as last filmed
  Replays replays_{table_, outputs_};
  std::shared_ptr<const v1::SessionInfo> desk_;           // as in `TickOutput`
  std::map<std::string, Restriction> told_restrictions_;  // in that, by output
  Overrides overrides_;
  std::shared_ptr<const Overrides> aired_overrides_;  // the ticks' copy; null once they change
  std::vector<uint32_t> shot_numbers_;                // by feed
  std::vector<std::string> warnings_;
  Filmed filmed_;
};

}  // namespace camdirector
