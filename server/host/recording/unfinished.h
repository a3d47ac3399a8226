#pragma once

#include "host/ticks/restorer.h"

namespace camdirector {

// How a single server that restarts finds the sessions that it left, and takes them up from their
// recordings.

/// A recording whose session spectators have not seen end.
struct Unfinished {
  std::string path;
  std::string session;
  v1::Standing standing;  // its last
};

/// The newest for each session in a folder, if that was written within its `reconnect_grace`. It
/// logs those that are too old, and those that it cannot read.
std::vector<Unfinished> FindUnfinished(const std::string& folder);

/// Restores the session, which then adds to the same recording. It logs why, and restores none, if
/// it cannot, as when another server is writing that file.
RestoredSession RestoreFrom(const Unfinished& unfinished, const HostOptions& options, Usage& usage,
                            WallTime now);

}  // namespace camdirector
