#pragma once

#include <string>
#include <vector>

#include "math/game_time.h"

namespace camdirector {

/// How well a feed filmed its match. docs/director.md defines the figures.
struct Report {
  struct Figure {
    std::string name;
    double value;
    std::string meaning;
  };

  /// Something to go and look at.
  struct Note {
    Micros time;
    std::string text;
  };

  std::vector<Figure> figures;
  std::vector<Note> worst;  // a few of each kind of fault
  std::vector<Note> shots;
};

/// For people.
std::string FormatReport(const Report& report, bool with_shots);

/// The figures, as one object.
std::string FormatFigures(const Report& report);

}  // namespace camdirector
