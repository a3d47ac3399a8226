#include <charconv>
#include <filesystem>

#include "cli/footage.h"
#include "cli/load.h"
#include "cli/match_publisher.h"
#include "cli/terminal.h"
#include "session/refusal.h"

namespace camdirector {
namespace {

double SpeedOf(const std::string& text) {
  double speed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), speed);
  if (end == text.data() + text.size() && speed >= 0.01 && speed <= 1000) return speed;
  throw std::runtime_error(fmt::format("--speed is {}; use 0.01 to 1000, or max", Quoted(text)));
}

/// The same file, published again after a crash, takes its entities back.
std::string DefaultName(const std::string& trace) {
  return fmt::format("trace-{:x}", IdOfName(std::filesystem::absolute(trace).string()));
}

}  // namespace

int Publish(const PublishFlags& flags) {
  client::PublisherOptions publishing{
      .name = flags.name.empty() ? DefaultName(flags.match.trace) : flags.name,
      .unpaced = flags.speed == "max"};
  if (!publishing.unpaced) publishing.speed = SpeedOf(flags.speed);
  Footage footage(flags.match);
  v1::Axes axes = AxesNamed(flags.match.config.axes);
  const ConfigFlags& config = flags.match.config;
  if (config.given() && config.file.empty() && config.preset.empty() && !footage.is_recording()) {
    Warn(
        "--set alone changes the default config, which replaces the server's config; add --config "
        "or --preset to start from another");
  }
  if (config.given() || footage.is_recording()) {
    // An empty text would mean the server's config.
    publishing.config = footage.loaded().toml + "\n";
    axes = footage.loaded().config.axes();
  }

  StopSignal stop;
  MatchPublisher publisher(OptionsOf(flags.client, axes), publishing,
                           [&](Seconds patience) { return stop.Wait(patience); });
  Progress progress("publishing");
  const bool whole = publisher.Play(std::bind_front(&Footage::Play, &footage),
                                    [&](Micros time) { progress.Show(footage.ProgressAt(time)); });
  publisher.End();
  Say(whole ? fmt::format("published {:.1f} s of play", publisher.played().count())
            : "stopped early, and ended the session");
  return whole ? 0 : 1;
}

}  // namespace camdirector
