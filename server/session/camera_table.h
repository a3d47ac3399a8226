#pragma once

#include "camdirector/v1/log.pb.h"
#include "director/slots.h"
#include "session/config.h"

namespace camdirector {

/// Told the name of each camera, template or output as soon as it has been filmed, and an empty
/// name just before the first.
using Filmed = std::function<void(std::string_view name)>;

/// A session's configured cameras, compiled and running. `CameraSystem` changes them one at a time,
/// and outputs refer to them by handle.
class CameraTable {
 public:
  /// `config` is complete. A camera that it leaves as it is goes on untouched, and one that keeps
  /// its name and rig keeps its motion. With `only`, no other camera has changed.
  void Configure(std::shared_ptr<const v1::SessionConfig> config, std::string_view only = "");

  /// Returns the place in the config of that camera or template. Refuses any other name.
  int Retarget(const v1::Retarget& command, const Limits& limits);

  /// The camera with a name, or every slot of a template. Refuses any other name.
  std::span<Camera> Named(const std::string& name);

  void SnapAll();

  /// Who has which slot of each template, for a keyframe. `Seat` restores one template's slots.
  std::vector<v1::Seating> Seatings() const;
  void Seat(const v1::Seating& seating);

  /// Adds a picture for each camera, and a warning for one that has long had no target.
  void Film(const Moment& moment, const Filmed& filmed, std::vector<Picture>& pictures,
            std::vector<std::string>& warnings);

  /// A camera, slot or template as it is now, with a slot's own target. Refuses any other name.
  v1::CameraConfig ConfigOf(const std::string& name) const;

  /// Where a camera or slot stands. Empty for a template, and before it has had a target.
  std::optional<Pose> PoseOf(const std::string& name) const;

  /// It must be configured and retargeted as it was when it was saved.
  void SaveOrRestore(StateArchive& state);

  /// The config as it was given, without what `Retarget` has changed.
  const std::shared_ptr<const v1::SessionConfig>& config() const { return config_; }
  const std::shared_ptr<const Feeds>& feeds() const { return feeds_; }

  /// A handle for each camera, in the order of the feeds.
  std::span<const CameraHandle> handles() const { return handles_; }

 private:
  /// What one camera of the config makes: itself, or a template's slots.
  struct Family {
    v1::CameraConfig config;
    int index = 0;           // in the session's config
    size_t first_place = 0;  // among the feeds
    std::vector<Camera> cameras;
    TargetFilter targets;
    std::optional<Slots> slots;
    uint32_t steps_without_target = 0;

    void Compile(const v1::CameraConfig& changed, Axes axes);
  };

  /// The family of a camera, slot or template. Refuses any other name.
  const Family& FamilyOf(const std::string& name) const;

  std::shared_ptr<const v1::SessionConfig> config_ = std::make_shared<v1::SessionConfig>();
  std::shared_ptr<const Feeds> feeds_ = std::make_shared<Feeds>();
  std::map<std::string, Family> families_;
  std::vector<Family*> in_order_;  // of the config
  std::vector<CameraHandle> handles_;
};

}  // namespace camdirector
