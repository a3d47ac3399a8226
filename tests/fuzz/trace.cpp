// Any text is an error with a file name, or else a trace that renders to finite poses.
#include "formats/events_csv.h"
#include "formats/render_match.h"
#include "formats/trace_csv.h"
#include "session/config.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace camdirector;
  static const v1::SessionConfig config = CompleteConfig({}, {});
  const TextFile file{"fuzz", std::string(data, data + size)};
  try {
    Match match = ReadTrace(file);
    if (match.end() - match.start() > std::chrono::seconds(2)) return 0;
    RenderMatch(match, config, {}, [](const TickOutput& tick) {
      if (!std::isfinite(glm::length(tick.Find("program")->shot.pose.position))) std::abort();
    });
    ReadEvents(file, match);
    ReadInputs(file, config);
  } catch (const FileError& error) {
    if (!std::string_view(error.what()).starts_with("fuzz:")) std::abort();
  }
  return 0;
}
