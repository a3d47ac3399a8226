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

/// Serialises one tick for an audience: only what is asked for, and once for each feed and format.
class TickEncoder {
 public:
  TickEncoder(const TickOutput& tick, Roster& roster) : tick_(tick), roster_(roster) {}

  const TickOutput& tick() const { return tick_; }
  const WorldView& world();

  const Bytes& Frame(const std::string& feed, const Picture& picture, Format format);
  Bytes PrivateFrame(const std::string& feed, const Picture& picture, Format format);
  const Bytes& Entities(const std::string& feed, Format format);

  /// Null if nothing has changed since the last tick. `reset` describes every entity.
  const Bytes& EntityChanges(const std::string& feed, Format format, bool reset);

  const Bytes& Event(const std::string& feed, size_t index, Format format);

 private:
  enum class Kind : uint8_t { kFrame, kEntities, kChanges, kReset, kEvent };

  struct Changes {
    std::vector<EntityId> described;
    std::vector<EntityId> removed;
  };

  template <typename Encode>
  const Bytes& Once(Kind kind, const std::string& feed, size_t index, Format format,
                    const Encode& encode);
  const Changes& UpdateRoster();

  const TickOutput& tick_;
  Roster& roster_;
  std::optional<WorldView> world_;
  std::optional<Changes> changes_;
  v1::ServerMessage message_;
  std::map<std::tuple<Kind, std::string, size_t, Format>, Bytes> encoded_;
};

}  // namespace camdirector
