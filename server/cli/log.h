#pragma once

#include <string>

namespace camdirector {

/// The server's log, on standard error, for as long as this lives.
class Log {
 public:
  /// `json` writes one object a line, with `time`, `level` and `message`.
  explicit Log(const std::string& level, bool json = false);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log();

  /// Logs a line whatever the level.
  static void Announce(const std::string& message);
};

}  // namespace camdirector
