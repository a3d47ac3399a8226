#pragma once

#include <cstdint>
#include <span>

#include "rigs/shot.h"
#include "rigs/steering.h"
#include "world/world_view.h"

namespace camdirector {

struct Target {
  const Actor* actor;
  Pose pose;
  uint32_t stretch;  // changes when it teleports
};

/// All that a rig may read on one tick.
struct RigContext {
  const WorldView& world;
  std::span<const Target> targets;  // not empty, unless the rig films nobody
  Lens lens;
  Steering input;
  Seconds elapsed;
  bool fresh;  // a shot starts: stand at the goal, and keep no motion from before

  const Target& subject() const { return targets.front(); }

  /// For a camera that moves and aims with its subject.
  Anchor SubjectAnchor() const { return {subject().actor->id(), subject().pose.position, 1, 1}; }
};

/// Turns targets and steering into a shot, one tick at a time.
class Rig {
 public:
  enum class Films : uint8_t { kNobody, kOne, kAll };

  virtual ~Rig() = default;

  virtual Films films() const { return Films::kOne; }
  virtual Shot Update(const RigContext& context) = 0;

  /// Takes the settings of `other` and keeps its own motion. False if they differ in kind.
  virtual bool Retune(const Rig& other) = 0;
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
    const Settings before = settings_;
    settings_ = same->settings_;
    Retuned(before);
    return true;
  }

 protected:
  const Settings& settings() const { return settings_; }

  /// For settings that only give a starting value.
  virtual void Retuned(const Settings& /*before*/) {}

 private:
  Settings settings_;
};

}  // namespace camdirector
