#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/level_file.h"
#include "world/entity.h"

namespace camdirector {

/// How tall an entity is, as a trace says.
struct TraceBody {
  double height = 0;  // in the trace's unit; 0 if it has none
  double origin_share = 0;
  double eye_height = 0;  // in the trace's unit; 0 if it has none

  bool operator==(const TraceBody&) const = default;
};

/// How a trace's rows become positions and lives.
struct TraceReading {
  std::optional<double> unit;  // m; empty for that of the axes
  bool flat = false;           // positions have two coordinates, x and y, which lie on the ground
  Seconds bridged_gap{0};
};

/// One row of a trace, in the trace's own axes.
struct TraceRow {
  Micros time{0};
  Vec3 position{0};
  std::optional<Quat> rotation;
  uint32_t tags = 0;  // index into `TraceEntity::tag_sets`
  uint32_t line = 0;  // in the file, for messages
  TraceBody body;
  std::optional<Quat> aim;
};

struct TraceEntity {
  EntityId id = 0;
  std::string name;
  std::vector<std::vector<std::string>> tag_sets;
  std::vector<TraceRow> rows;  // by time; not empty
};

/// A whole recorded or simulated match.
struct Match {
  std::vector<TraceEntity> entities;       // by name; not empty
  std::vector<GameEvent> events;           // by time
  std::shared_ptr<const LevelFile> level;  // may be null
  TraceReading reading;
  std::vector<std::string> warnings;  // from reading the trace

  Micros start() const;
  Micros end() const;
};

/// The id of a trace's entity: its name if that is a positive whole number, or else a hash of it.
/// So an id is the same in every file.
EntityId IdOfName(std::string_view name);

}  // namespace camdirector
