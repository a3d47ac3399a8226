#pragma once

#include <span>

#include "director/camera_handle.h"
#include "director/director_settings.h"
#include "director/dolly.h"
#include "director/scene.h"
#include "world/obstacles.h"

namespace camdirector {

/// Whether a clip should open on that figure, in that cell.
inline bool IsOpeningOn(const DirectorSettings& settings, const Scene& scene, int figure,
                        int cell) {
  return settings.opening.subject != 0 &&
         scene.figures[figure].mark.id == settings.opening.subject &&
         scene.MiddleOf(cell) < settings.opening.until;
}

/// Somewhere to film from: a configured camera, a free place, or a ride with one subject.
struct Setup {
  CameraHandle camera;  // empty for the director's own
  Dolly dolly;          // for a camera, where it is now
  bool on_air = false;  // it goes on from the shot before the scene, with no cut

  int follows = -1;  // if so, the figure that it is on
  double toll = 0;   // if so, what it costs to go on

  // For a configured camera or a ride, which keeps to its subject.
  FigureSet shows = 0;  // its subject, or else those that it has in frame
  int subject = -1;
  int rides_with = -1;  // the figure that it moves with; `dolly` is then relative to that
  double slope = 0;
  Ride ride = Ride::kNone;

  double bonus = 0;  // to the worth of a cell, for a kind of shot that is owed time

  bool is_place() const { return camera.empty() && ride == Ride::kNone; }

  Vec3 EyeAt(const Scene& scene, int cell) const {
    return dolly.At(scene.MiddleOf(cell)) +
           (rides_with >= 0 ? scene.figures[rides_with].cells[cell].feet : Vec3(0));
  }
};

/// What a shot would make of a highlight.
struct Catch {
  double worth = 0;
  FigureSet seen = 0;
};

/// What a setup would show of a whole scene.
struct Coverage {
  struct Cell {
    double worth = 0;
    int lead = -1;  // the figure to follow
    FigureSet seen = 0;
    double exit_cost = 0;  // of a cut away just after it
  };

  Setup setup;
  std::vector<Cell> cells;
  std::vector<Catch> catches;  // one for each highlight
};

/// Judges setups by what would really be visible.
class Judge {
 public:
  Judge(const Scene& scene, const Obstacles& walls, const DirectorSettings& settings);

  /// From 0 to 1: how well a figure shows in a cell.
  double Quality(const Setup& setup, const Vec3& eye, int figure, int cell) const;

  Catch CatchOf(const Setup& setup, const Highlight& highlight) const;

  /// Also chooses whom to follow in each cell, so that the pans are few and short.
  Coverage Cover(Setup setup) const;

 private:
  double QualityOfSize(const Setup& setup, const Vec3& way, double height) const;
  double QualityInRunUp(const Setup& setup, const Highlight& highlight, int figure) const;
  bool CameraShows(const Setup& setup, const Vec3& eye, std::span<const Body> bodies,
                   int figure) const;
  bool FitTogether(const Setup& setup, const Highlight& highlight) const;

  const Scene& scene_;
  const Obstacles& walls_;
  const DirectorSettings& settings_;
  double least_slope_;
  double most_slope_;
};

}  // namespace camdirector
