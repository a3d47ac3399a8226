#include <filesystem>

#include "cli/footage.h"
#include "cli/terminal.h"
#include "formats/config_export.h"
#include "formats/match_tables.h"
#include "formats/recording_summary.h"
#include "session/config.h"

namespace camdirector {
namespace {

/// Other commands read the files that these flags name, so a slip must not destroy one.
void CheckIsNew(const std::string& path) {
  std::error_code absent;
  if (std::filesystem::is_regular_file(path, absent) && !std::filesystem::is_empty(path))
    throw FileError(path, 0, "exists, and is not overwritten; remove it, or name another file");
}

/// A file that a flag names, if it does.
class Output {
 public:
  explicit Output(std::string path) : path_(std::move(path)) {
    if (path_.empty()) return;
    stream_.open(path_, std::ios::binary);
    Check();
  }

  std::ostream* stream() { return path_.empty() ? nullptr : &stream_; }

  void Check() {
    if (path_.empty() || stream_.flush()) return;
    throw FileError(path_, 0, "cannot be written: {}", std::generic_category().message(errno));
  }

 private:
  std::string path_;
  std::ofstream stream_;
};

/// `config` is changed to go with the trace.
void WriteTables(const InspectFlags& flags, Recording& recording, v1::SessionConfig& config) {
  Output trace(flags.trace);
  Output events(flags.events);
  MatchTables tables(trace.stream(), events.stream());
  // A trace has one clock, so it holds one epoch.
  SpanFlags span = flags.span;
  span.epoch = span.epoch.value_or(1);
  Progress progress("writing");
  bool any = false;
  PlayRecording(recording, nullptr, AxesOf(recording.header().config().axes()), SpanOf(span),
                [&](const v1::ClientMessage& message) {
                  any = true;
                  tables.Take(message);
                  progress.Show(recording.progress());
                });
  trace.Check();
  events.Check();
  if (!any)
    throw FileError(flags.recording, 0, "has no play in that range of epoch {}", *span.epoch);
  if (!flags.trace.empty()) tables.NameTargets(config);
  Say(fmt::format("wrote epoch {}", *span.epoch));
}

}  // namespace

int Inspect(const InspectFlags& flags) {
  for (const std::string& path : {flags.trace, flags.events, flags.config}) CheckIsNew(path);
  Recording recording(flags.recording, [](const std::string& fault) { Warn(fault); });
  Print(Summarise(recording));
  FlushOutput();
  v1::SessionConfig config = recording.header().config();
  if (!flags.trace.empty() || !flags.events.empty()) WriteTables(flags, recording, config);
  Output file(flags.config);
  if (file.stream() != nullptr) *file.stream() << ConfigToToml(config);
  file.Check();
  return 0;
}

}  // namespace camdirector
