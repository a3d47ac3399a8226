#include "cli/load.h"
#include "cli/terminal.h"
#include "formats/csv_table.h"
#include "formats/pose_table.h"
#include "formats/render_match.h"
#include "session/config.h"

namespace camdirector {

int Render(const RenderFlags& flags) {
  const LoadedConfig loaded = LoadConfig(flags.match.config);
  const v1::SessionConfig& config = loaded.config;
  if (FeedsOf(config).Find(flags.feed) < 0) {
    throw NoSuchCamera(config, flags.feed);
  }
  const Match match = LoadMatch(flags.match, loaded);
  std::vector<InputRow> inputs;
  if (!flags.inputs.empty())
    inputs = ReadInputs(ReadTextFile(flags.inputs, kMaxTableBytes), config);
  WarnOfUnmatchedTargets(config, match);

  const Axes axes = AxesOf(config.axes());
  const Micros start = match.start();
  const Seconds length = std::max(match.end() - start, Micros(1));
  const bool shows_progress = !OutputIsTerminal();
  Progress progress("rendering");
  std::vector<Micros> out_of_frame;
  Print(kPoseHeader);
  RenderMatch(match, config, inputs, [&](const TickOutput& tick) {
    const Picture& picture = *tick.Find(flags.feed);
    Print(FormatPose(RowOf(tick.time, picture, axes)));
    if (picture.out_of_frame) out_of_frame.push_back(tick.time);
    if (shows_progress) progress.Show((tick.time - start) / length);
  });
  FlushOutput();
  if (!out_of_frame.empty()) {
    Warn(fmt::format("a target is out of frame on {} ticks, first at {:.2f} s", out_of_frame.size(),
                     Seconds(out_of_frame.front()).count()));
  }
  return 0;
}

}  // namespace camdirector
