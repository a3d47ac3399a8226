#include "cli/footage.h"

#include "cli/load.h"
#include "cli/terminal.h"
#include "formats/config_export.h"
#include "formats/csv_table.h"
#include "formats/match_player.h"
#include "formats/render_match.h"
#include "formats/rerun.h"
#include "session/config.h"
#include "session/enum_name.h"

namespace camdirector {

Span SpanOf(const SpanFlags& flags) {
  if (!flags.given()) return {};
  if (std::isnan(flags.from.value_or(0) + flags.to.value_or(0)))
    throw std::runtime_error("--from and --to take numbers of seconds");
  if (flags.from && flags.to && *flags.from > *flags.to)
    throw std::runtime_error(fmt::format("--from {} is after --to {}", *flags.from, *flags.to));
  const uint32_t epoch = flags.epoch.value_or(1);
  return {{epoch, flags.from ? ToMicros(Seconds(*flags.from)) : Micros::min()},
          {epoch, flags.to ? ToMicros(Seconds(*flags.to)) : Micros::max()}};
}

Footage::Footage(const MatchFlags& flags, const std::string& inputs) : flags_(flags) {
  if (IsRecording(flags.trace)) {
    OpenRecording();
    as_aired_ = !flags.config.given() && !match_.level && inputs.empty();
  } else {
    loaded_ = LoadConfig(flags.config);
    match_ = LoadMatch(flags, loaded_);
    start_ = match_.start();
    end_ = match_.end();
  }
  if (!inputs.empty())
    inputs_ =
        ReadInputs(ReadTextFile(inputs, kMaxTableBytes), loaded_.config, OptionsOf(flags.table));
  if (!recording_) WarnOfUnmatchedTargets(loaded_.config, match_);
}

void Footage::OpenRecording() {
  if (!flags_.events.empty())
    throw FileError(flags_.trace, 0,
                    "is a recording, which has its own events; leave out --events");
  if (OptionsOf(flags_.table).given())
    throw FileError(
        flags_.trace, 0,
        "is a recording; --columns, --rate, --unit, --tags and --bridge-gaps are for tables");
  const v1::SessionConfig& recorded =
      recording_.emplace(flags_.trace, [](const std::string& text) { Warn(text); })
          .header()
          .config();
  ConfigFlags flags = flags_.config;
  // With no config of the user's, --axes must not change what the recorded one means.
  if (flags.file.empty() && flags.preset.empty()) flags.axes.clear();
  const TextFile own{flags_.trace, ConfigToToml(recorded)};
  loaded_ = LoadConfig(flags, NoLimits(), own);
  if (!loaded_.names_axes) {
    flags.axes = EnumName(recorded.axes());
    loaded_ = LoadConfig(flags, NoLimits(), own);
  }
  match_.level = LoadLevel(flags, loaded_, kOfflineLimits);
}

Axes Footage::axes() const {
  return AxesOf(flags_.config.axes.empty() ? loaded_.config.axes() : AxesNamed(flags_.config.axes));
}

void Footage::Run(const std::string& feed, bool needs_world, const ShowTick& show) {
  const Span span = SpanOf(flags_.span);
  const Feeds feeds = FeedsOf(loaded_.config);
  if (as_aired_) {
    const bool stored = feeds.HasOutput(feed);
    const Rerun of_an_output = needs_world ? Rerun::kAllWithReplays : Rerun::kOutputs;
    RunAgain(*recording_, stored ? of_an_output : Rerun::kAll, span, show);
  } else if (!feeds.Find(feed)) {
    throw NoSuchCamera(loaded_.config, feed);
  } else if (recording_) {
    ShootAgain(*recording_, {loaded_.config, match_.level, inputs_}, span, show);
  } else {
    const auto in_span = [&](const TickOutput& tick) {
      if (Instant{tick.epoch, tick.time} >= span.from) show(tick);
    };
    RenderMatch(match_, loaded_.config, inputs_, in_span, span.to.time);
  }
}

void Footage::Film(const std::string& feed, bool needs_world,
                   const std::function<void(const TickOutput&, bool cut)>& show) {
  WarningWatch warnings;
  bool any_tick = false;
  bool any_shown = false;
  bool cut = false;
  Run(feed, needs_world, [&](const TickOutput& tick) {
    const Picture* picture = tick.Find(feed);
    const bool live = tick.state == v1::FRAME_STATE_LIVE;
    any_tick = any_tick || live;
    cut = cut || (picture != nullptr ? picture->cut : any_shown);
    if (picture == nullptr || !live) return true;
    any_shown = true;
    for (const std::string& warning : warnings.Check(tick, feed)) Warn(warning);
    show(tick, std::exchange(cut, false));
    return true;
  });
  if (any_shown) return;
  if (any_tick) throw NoSuchCamera(loaded_.config, feed);
  const std::string hint =
      recording_ ? "inspect lists its epochs and their times"
                 : fmt::format("it runs from {} s to {} s", InSeconds(start_), InSeconds(end_));
  throw FileError(flags_.trace, 0, "{}; {}",
                  flags_.span.given() ? "has no tick in that range" : "is shorter than one tick",
                  hint);
}

void Footage::Review(Seconds window, const std::function<void(const TickOutput&)>& show) {
  const v1::SessionConfig config =
      IdleConfig(loaded_.config.tick_rate(), AxesOf(loaded_.config.axes()), window);
  const auto show_live = [&](const TickOutput& tick) {
    if (tick.state == v1::FRAME_STATE_LIVE && tick.world) show(tick);
    return true;
  };
  if (recording_) {
    ShootAgain(*recording_, {config, match_.level}, {}, show_live);
  } else {
    RenderMatch(match_, config, {}, show_live, Micros::max());
  }
}

void Footage::Play(Axes axes, const std::function<void(const v1::ClientMessage&)>& send) {
  if (recording_) {
    PlayRecording(*recording_, match_.level, axes, {}, send);
  } else {
    PlayMatch(match_, axes, send);
  }
}

double Footage::ProgressAt(Micros time) const {
  return recording_ ? recording_->progress()
                    : Seconds(time - start_) / std::max(end_ - start_, Micros(1));
}

}  // namespace camdirector
