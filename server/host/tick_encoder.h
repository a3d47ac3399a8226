#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "host/wire.h"
#include "math/axes.h"
#include "session/tick_output.h"

namespace camdirector {

/// How one connection wants its messages.
struct Format {
  Axes axes = Axes::kUnity;
  Encoding encoding = Encoding::kProtobuf;

  auto operator<=>(const Format&) const = default;
};

/// The entities that an audience has been told of.
using Roster = std::map<EntityId, std::shared_ptr<const EntityInfo>>;

/// Under an output's name for its replay, and under none for the time on air.
using Rosters = std::map<std::string, Roster, std::less<>>;

/// Serialises one tick for an audience: only what is asked for, and once for each feed and format.
class TickEncoder {
 public:
  TickEncoder(const TickOutput& tick, Rosters& rosters) : tick_(tick), rosters_(rosters) {}

  const TickOutput& tick() const { return tick_; }
  const WorldView& world() { return SceneOf("").world; }

  const Bytes& Frame(const std::string& feed, const Picture& picture, Format format);
  Bytes PrivateFrame(const std::string& feed, const Picture& picture, Format format);
  const Bytes& Entities(const std::string& feed, Format format);

  /// Null if nothing has changed since the last tick. `reset` describes every entity.
  const Bytes& EntityChanges(const std::string& feed, Format format, bool reset);

  const Bytes& Event(const std::string& feed, size_t index, Format format);
  const Bytes& LevelPart(size_t part, Format format);

 private:
  enum class Kind : uint8_t { kFrame, kEntities, kChanges, kReset, kEvent, kLevel };

  struct Changes {
    std::vector<EntityId> described;
    std::vector<EntityId> removed;
  };

  struct Scene {
    WorldView world;
    std::optional<Changes> changes;
  };

  template <typename Encode>
  const Bytes& Once(Kind kind, const std::string& feed, size_t index, Format format,
                    const Encode& encode);

  /// The key in `Rosters` of what a feed shows.
  std::string KeyOf(const std::string& feed) const;
  Scene& SceneOf(const std::string& key);
  static Changes UpdateRoster(const WorldView& world, Roster& roster);

  const TickOutput& tick_;
  Rosters& rosters_;
  std::map<std::string, Scene> scenes_;
  v1::ServerMessage message_;
  std::map<std::tuple<Kind, std::string, size_t, Format>, Bytes> encoded_;
};

}  // namespace camdirector
