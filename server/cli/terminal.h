#pragma once

// What a subcommand needs of its process: output, messages, progress and signals.

#include <chrono>
#include <optional>
#include <string>

namespace camdirector {

/// To standard output. Throws if it cannot be written, as on a full disk.
void Print(std::string_view text);
void FlushOutput();

/// A line on standard error.
void Say(std::string_view message);
void Warn(std::string_view message);

bool OutputIsTerminal();

/// A line of progress that rewrites itself, if standard error is a terminal.
class Progress {
 public:
  explicit Progress(std::string label) : label_(std::move(label)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `share` is 0 to 1, or empty if unknown.
  void Show(std::optional<double> share);

 private:
  std::string label_;
  std::optional<std::chrono::steady_clock::time_point> shown_;
};

/// Takes SIGINT and SIGTERM from their handlers. Make it before any thread starts.
class StopSignal {
 public:
  StopSignal();

  /// Waits up to `patience` for a signal. True if one has come, now or earlier.
  bool Wait(std::chrono::duration<double> patience);

  /// The one that came, or 0.
  int signal() const { return signal_; }

 private:
  int signal_ = 0;
};

}  // namespace camdirector
