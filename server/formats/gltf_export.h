#pragma once

#include <map>

#include "formats/gltf_frame.h"
#include "session/tick_output.h"

namespace camdirector {

/// Collects one feed's camera, with the level and stand-ins for the entities, as a glTF animation.
class GltfExport {
 public:
  /// The keys of one node or lens, in glTF's axes.
  struct Keys {
    std::vector<float> times;  // s from the first tick
    std::vector<float> values;

    /// With `jumps`, the last value holds until just before this one.
    void Add(float time, std::span<const float> value, bool jumps);
  };

  struct Motion {
    Keys translation;
    Keys rotation;

    void Add(float time, const Vec3& position, const Quat& turn, bool jumps);
  };

  struct StandIn {
    std::shared_ptr<const EntityInfo> info;
    Motion motion;
    Keys scale;  // 0 while it is absent
    uint64_t stretch = 0;
    size_t last_tick = 0;
  };

  GltfExport(std::string feed, const GltfFrame& frame) : feed_(std::move(feed)), frame_(frame) {}

  /// Ticks follow one another in the animation, whatever their game times. Throws
  /// `std::runtime_error` once the file would be too large.
  void Add(const TickOutput& tick, bool cut);

  /// There has been a tick.
  std::string Finish() const;

  /// The feed has both kinds of lens, which no one glTF camera can.
  bool has_two_cameras() const { return lenses_.size() > 1; }

 private:
  struct Optics {
    Lens first;
    Keys height;  // yfov or ymag
    Keys width;   // xmag
  };

  void AddEntities(const WorldView& world, float time, bool jumps);

  std::string feed_;
  GltfFrame frame_;
  size_t ticks_ = 0;
  size_t keys_ = 0;
  Seconds elapsed_{0};
  Micros start_{0};
  PlacedLevel level_;
  Motion camera_;
  std::map<bool, Optics> lenses_;  // by whether it is orthographic
  std::map<EntityId, StandIn> stand_ins_;
};

}  // namespace camdirector
