#include "cli/footage.h"
#include "cli/match_publisher.h"
#include "cli/terminal.h"
#include "formats/csv_cell.h"
#include "formats/pose_table.h"
#include "highlights/reel_teller.h"
#include "session/config.h"
#include "session/output_spec.h"

namespace camdirector {
namespace {

constexpr size_t kUsualClips = 10;
constexpr Seconds kHistoryForAClip{12};

/// One pass over the match, with its progress shown.
void Review(Footage& footage, const std::string& doing, Seconds window,
            const std::function<void(const TickOutput&)>& show) {
  Progress progress(doing);
  footage.Review(window, [&](const TickOutput& tick) {
    show(tick);
    progress.Show(footage.ProgressAt(tick.time));
  });
}

void PrintClips(std::span<const ReelClip> reel) {
  Print("clip,epoch,from,to,reason\n");
  for (size_t i = 0; i < reel.size(); ++i) {
    const ReelClip& clip = reel[i];
    Print(fmt::format("{},{},{},{},{}\n", i + 1, clip.epoch,
                      Fixed(InSeconds(clip.stills.front().time), 3),
                      Fixed(InSeconds(clip.stills.back().time), 3), TextCell(clip.Reason())));
  }
}

void PrintPoses(std::span<const ReelClip> reel, Axes axes) {
  Print(kPoseHeader);
  for (const ReelClip& clip : reel) {
    for (const auto& [time, picture, origin] : clip.stills)
      Print(FormatPose(RowOf(time, picture, axes, origin)));
  }
}

int PublishReel(std::span<const ReelClip> reel, Footage& footage, const ClientFlags& flags) {
  const v1::SessionConfig& config = footage.loaded().config;
  ReelTeller teller(reel, AxesOf(config.axes()));
  Review(footage, "gathering the clips", Seconds(0), std::bind_front(&ReelTeller::Add, &teller));
  Seconds length{0};
  for (const ReelClip& clip : reel) length += clip.to - clip.from;

  StopSignal stop;
  MatchPublisher publisher(OptionsOf(flags, static_cast<v1::Axes>(AxesOf(config.axes()))),
                           {.name = "highlights", .config = teller.Config(config)},
                           [&](Seconds patience) { return stop.Wait(patience); });
  Progress progress("publishing");
  const bool whole = publisher.Play([&](Axes, const auto& send) { teller.Play(send); },
                                    [&](Micros) { progress.Show(publisher.played() / length); });
  publisher.End();
  Say(whole ? fmt::format("published {} clips, {:.1f} s in all", reel.size(), length.count())
            : "stopped early, and ended the session");
  return whole ? 0 : 1;
}

}  // namespace

int Highlights(const HighlightsFlags& flags) {
  Footage footage(flags.match);
  const DirectorSettings settings = DirectorOfProgram(footage.loaded().config);
  Story story(settings);
  Review(footage, "reading the match", Seconds(0), std::bind_front(&Story::Add, &story));
  const std::vector<Deed> deeds = story.Deeds();
  if (deeds.empty()) {
    throw FileError(
        flags.match.trace, 0, "has no event of importance 0.25 or more to choose from{}",
        footage.is_recording() || !flags.match.events.empty() ? ""
                                                              : "; give its events with --events");
  }

  const ReelLimits limits{
      static_cast<size_t>(flags.count.value_or(flags.seconds ? INT32_MAX : kUsualClips)),
      Seconds(flags.seconds.value_or(INFINITY))};
  std::vector<ReelClip> clips = ProposeClips(deeds, story, limits);
  auto next = clips.begin();
  Review(footage, "filming", kHistoryForAClip, [&](const TickOutput& tick) {
    for (; next != clips.end() && next->epoch == tick.epoch && next->to <= tick.time; ++next)
      FilmClip(tick, settings, *next);
  });
  const bool any_filmed =
      std::ranges::any_of(clips, [](const ReelClip& clip) { return !clip.stills.empty(); });
  const std::vector<ReelClip> reel = ChooseClips(std::move(clips), limits);
  if (reel.empty()) {
    throw FileError(flags.match.trace, 0, "{}",
                    any_filmed ? "has no clip as short as --seconds; one takes 4.5 s"
                               : "has no event whose participants are present to be filmed");
  }

  if (!flags.client.session.empty()) return PublishReel(reel, footage, flags.client);
  flags.list ? PrintClips(reel) : PrintPoses(reel, footage.axes());
  FlushOutput();
  return 0;
}

}  // namespace camdirector
