#pragma once

#include <optional>
#include <string_view>

#include "math/game_time.h"

namespace camdirector {

struct IsoTime {
  Micros since_1970{0};   // in UTC; a time of day with no date is on that first day
  bool has_zone = false;  // without one, it is taken to be in UTC
};

/// Reads 2026-05-30T19:00:00.04+02:00. A space may stand for the T, and the date, the fraction and
/// the zone may be left out. Empty for any other text.
std::optional<IsoTime> ParseIsoTime(std::string_view text);

}  // namespace camdirector
