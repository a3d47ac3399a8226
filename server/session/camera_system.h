#pragma once

#include <memory>
#include <string>
#include <vector>

#include "camdirector/v1/log.pb.h"
#include "director/slots.h"
#include "director/switcher.h"
#include "math/axes.h"
#include "session/config_edits.h"
#include "session/limits.h"
#include "session/tick_output.h"

namespace camdirector {

/// The cameras' side of a session: its config, and the cameras and outputs that it names.
/// A command that it refuses changes nothing.
class CameraSystem {
 public:
  CameraSystem(std::shared_ptr<const v1::SessionConfig> config, const Limits& limits);

  /// `config` is complete. Cameras that keep their name and rig keep their motion.
  void Install(std::shared_ptr<const v1::SessionConfig> config);

  /// `axes` are those of the world positions in the command.
  void Apply(const v1::ClientMessage& command, v1::Axes axes);

  void SnapAll();

  std::vector<v1::Seating> Seatings() const;
  void Seat(const v1::Seating& seating);

  /// Runs every camera and output, and fills in the pictures of `output`.
  /// `attended` says that an operator is connected.
  void Film(const Moment& moment, bool attended, TickOutput& output);

  /// Has `Film` say which camera, template or output it has just finished, and an empty name as it
  /// begins, so that the caller can time them. Null stops that.
  void ReportFilming(std::function<void(std::string_view name)> filmed) {
    filmed_ = std::move(filmed);
  }

  /// A warning for each camera that has by now filmed for long with no target, once.
  std::vector<std::string> TakeWarnings() { return std::exchange(warnings_, {}); }

  const std::shared_ptr<const v1::SessionConfig>& config() const { return config_; }
  const Feeds& feeds() const { return *feeds_; }

  /// Of a camera, slot or template, as it has been steered, and with a slot's own target.
  v1::CameraConfig ConfigOfCamera(const std::string& name) const;

  /// Refuses a name of no output. An empty one means `program`.
  std::string NameOfOutput(std::string_view name) const;
  const Switcher& output(const std::string& name) const { return outputs_.at(name); }

 private:
  /// What one camera of the config makes: itself, or a template's slots.
  struct Family {
    std::vector<Camera> cameras;
    TargetFilter targets;
    std::optional<Slots> slots;
    uint32_t steps = 0;

    void Retune(const v1::CameraConfig& config, Axes axes);
    void Film(const Moment& moment, std::vector<Picture>& pictures);
  };

  void Take(const v1::Take& take, bool lasting);
  void Restrict(v1::Restrict restrict, bool lasting);
  void SetDirector(const v1::SetDirector& command);

  int IndexOf(const std::string& name) const { return IndexOfCamera(*config_, name); }

  /// The camera with a name, or every slot of a template.
  std::span<Camera> CamerasNamed(const std::string& name);
  Switcher& OutputNamed(std::string_view name);

  const Limits& limits_;
  std::shared_ptr<const v1::SessionConfig> config_;
  std::shared_ptr<const Feeds> feeds_;
  std::vector<Family> families_;  // in the config's order
  std::map<std::string, Switcher, std::less<>> outputs_;
  std::vector<std::string> warnings_;
  std::function<void(std::string_view)> filmed_;
};

}  // namespace camdirector
