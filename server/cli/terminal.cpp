#include "cli/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace camdirector {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";
constexpr std::chrono::milliseconds kProgressInterval{100};

std::string_view LineStart() { return isatty(STDERR_FILENO) != 0 ? kClearLine : ""; }

sigset_t StopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

void CheckWritten(bool written) {
  if (!written) throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

}  // namespace

void Print(std::string_view text) {
  CheckWritten(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void FlushOutput() { CheckWritten(std::fflush(stdout) == 0); }

void Say(std::string_view message) { fmt::print(stderr, "{}{}\n", LineStart(), message); }

void Warn(std::string_view message) { Say(fmt::format("warning: {}", message)); }

bool OutputIsTerminal() { return isatty(STDOUT_FILENO) != 0; }

Progress::~Progress() {
  if (shown_) std::fputs(std::string(LineStart()).c_str(), stderr);
}

void Progress::Show(std::optional<double> share) {
  const auto now = std::chrono::steady_clock::now();
  if (shown_ && now - *shown_ < kProgressInterval) return;
  shown_ = now;
  if (LineStart().empty()) return;
  fmt::print(stderr, "{}{} {}", kClearLine, label_,
             share ? fmt::format("{:.0f}%", 100 * *share) : "...");
}

StopSignal::StopSignal() {
  const sigset_t signals = StopSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool StopSignal::Wait(std::chrono::duration<double> patience) {
  const auto nanoseconds =
      std::max<int64_t>(0, std::chrono::duration_cast<std::chrono::nanoseconds>(patience).count());
  const timespec timeout{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  const sigset_t signals = StopSignals();
  if (signal_ == 0) signal_ = std::max(0, sigtimedwait(&signals, nullptr, &timeout));
  return signal_ != 0;
}

}  // namespace camdirector
