#pragma once

#include "camdirector/v1/client.pb.h"

namespace camdirector {

inline constexpr std::string_view kSegmentFolder = "/v1/segments/";

/// What a series of segments holds: one feed, as a spectator with these options gets it. The
/// session's and the feed's names must have passed `CheckName`.
struct SeriesOrder {
  std::string session;
  v1::Subscribe subscribe;
  v1::Axes axes = v1::AXES_UNSPECIFIED;

  /// Such as "final.program.01000". It is the same on every server.
  std::string Name() const;
};

/// A new path in a series, which nobody can guess.
std::string NewSegmentPath(const std::string& series);

/// The name of the series that a path is in. Empty if no series could have such a path.
std::string SeriesOfPath(std::string_view path);

}  // namespace camdirector
