#include "cli/load.h"
#include "cli/terminal.h"
#include "director/switcher.h"
#include "formats/csv_table.h"
#include "formats/pose_table.h"
#include "formats/render_match.h"
#include "session/config.h"

namespace camdirector {

int Render(const RenderFlags& flags) {
  const v1::SessionConfig config = LoadConfig(flags.match.config).config;
  if (flags.feed != kProgram && FindCamera(config, flags.feed) == nullptr) {
    throw NoSuchCamera(config, flags.feed);
  }
  const Match match = LoadMatch(flags.match);
  std::vector<InputRow> inputs;
  if (!flags.inputs.empty())
    inputs = ReadInputs(ReadTextFile(flags.inputs, kMaxTableBytes), config);
  WarnOfUnmatchedTargets(config, match);

  const Axes axes = AxesOf(config.axes());
  const Micros start = match.start();
  const Seconds length = std::max(match.end() - start, Micros(1));
  const bool shows_progress = !OutputIsTerminal();
  Progress progress("rendering");
  Print(kPoseHeader);
  RenderMatch(match, config, inputs, [&](const TickOutput& tick) {
    Print(FormatPose(RowOf(tick.time, *tick.Find(flags.feed), axes)));
    if (shows_progress) progress.Show((tick.time - start) / length);
  });
  FlushOutput();
  return 0;
}

}  // namespace camdirector
