#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "director/body.h"
#include "world/world_view.h"

namespace camdirector {

/// Plans go in cells of this length, and cuts fall between them.
inline constexpr Micros kPlanCell = std::chrono::milliseconds(250);

inline constexpr size_t kMostFigures = 16;
using FigureSet = uint32_t;  // one bit for each

inline FigureSet Bit(int figure) { return FigureSet{1} << figure; }
inline bool Has(FigureSet set, int figure) { return (set & Bit(figure)) != 0; }

/// Something to point a camera at: an entity, or the place of an event that has none.
struct Mark {
  EntityId id = 0;
  Vec3 place{0};                  // if `id` is 0
  std::optional<double> scenery;  // m, its height, if it is only a part of the level to look at
};

/// One figure in one cell.
struct Presence {
  enum class Cause : uint8_t { kIdle, kMoving, kBattle, kClosing, kCrowd };

  bool present = false;
  bool arrived = false;  // it has appeared or teleported since the cell before
  Vec3 feet{0};
  Vec3 velocity{0};
  Vec3 facing{0};
  double interest = 0;  // about 1 for a subject in a fight
  Cause cause = Cause::kIdle;
  int rival = -1;  // the figure that it has most to do with
};

struct Figure {
  Mark mark;
  std::string name;
  bool focus = false;
  double height = 0;  // m
  std::vector<Presence> cells;
  std::string side;  // its team's tag, or empty

  Body BodyIn(int cell) const { return {cells[cell].feet, height}; }
};

/// An event that is worth a shot.
struct Highlight {
  Micros time{0};
  std::string kind;
  double worth = 0;      // in the unit of a cell's interest
  std::vector<int> who;  // figures; not empty
  int latest_start = 0;  // a shot of it starts by this cell
  int earliest_end = 0;  // and lasts until this one

  /// For each time of the run-up, every figure's body. One that is absent is far away.
  std::array<std::vector<Body>, 2> run_up{};

  EntityId subject = 0;  // as in the event
  EntityId object = 0;
  bool is_key = false;
};

/// What a director knows of the time that it is planning.
struct Scene {
  Micros start{0};
  int cells = 0;
  int known_cells = 0;  // the rest are guessed
  std::vector<Figure> figures;
  double least_height = 0;            // m, of the figures; a camera must fit where they do
  std::vector<Highlight> highlights;  // by time
  bool indoors = false;               // most figures have walls near them on nearly every side

  std::vector<Micros> cut_delays;  // for each cell: how far into it a cut at its start is made

  Micros CutAt(int cell) const {
    return StartOf(cell) + (cell < cells ? cut_delays[cell] : Micros(0));
  }
  Micros StartOf(int cell) const { return start + kPlanCell * cell; }
  Micros MiddleOf(int cell) const { return StartOf(cell) + kPlanCell / 2; }

  /// It may lie outside the scene.
  int CellOf(Micros time) const {
    return static_cast<int>(std::floor(Seconds(time - start) / kPlanCell));
  }
};

inline constexpr Vec3 kNowhere{1e15};

}  // namespace camdirector
