#include "formats/rerun.h"

#include "formats/text_file.h"
#include "math/state_archive.h"
#include "session/decode_frame.h"
#include "session/message_kinds.h"
#include "session/rebuild.h"

namespace camdirector {
namespace {

/// Puts a stored frame, which is in the core's axes, in the place of an output's picture.
void UseStoredFrame(const v1::Frame& frame, size_t place, TickOutput& tick) {
  Picture& picture = tick.pictures[place] = DecodePicture(frame, *tick.feeds);
  Shot& shot = picture.shot;
  for (Vec3* point : {&shot.pose.position, &shot.pivot, &shot.anchor.position})
    *point -= tick.origin.offset;
  std::erase_if(tick.replays, [&](const ShownReplay& replay) { return replay.place == place; });
  if (frame.has_replay()) tick.replays.push_back({place, DecodeReplay(frame.replay())});
}

class RecordPlayer final : public RecordSink {
 public:
  RecordPlayer(Recording& recording, Rerun what, Span span, const ShowTick& show)
      : recording_(recording),
        what_(what),
        span_(span),
        show_(show),
        config_(std::make_shared<const v1::SessionConfig>(recording.header().config())) {}

  void Start(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries) override {
    if (what_ == Rerun::kOutputs) return;
    try {
      sessions_.emplace_back(keyframe, entries, recording_).rebuild.AwaitShow(awaits_show_);
    } catch (const Refusal& refusal) {
      recording_.Tell(fmt::format("has a config that cannot be used: {}", refusal.what()));
    }
  }

  void AwaitShow() override { awaits_show_ = true; }

  void Restore(v1::SavedShow show) override {
    if (!std::exchange(awaits_show_, false) || sessions_.empty()) return;
    show.clear_outputs();
    sessions_.back().rebuild.Restore(std::move(show));
  }

  void Pass(const v1::Keyframe& keyframe) override {
    if (!sessions_.empty()) sessions_.back().rebuild.Pass(keyframe);
  }

  void Lose() override {
    awaits_show_ = false;
    if (!sessions_.empty()) {
      sessions_.back().cut_off = true;
      sessions_.back().rebuild.AwaitShow(false);
    }
    lost_ = true;
  }

  bool Take(v1::Record& record) override {
    // Outputs come from stored frames, and their saved state has too few checks for a stranger's
    // file.
    if (record.entry().has_saved_show())
      record.mutable_entry()->mutable_saved_show()->clear_outputs();
    const v1::LogEntry& entry = record.entry();
    for (Rebuilt& rebuilt : sessions_) {
      const bool takes = !rebuilt.cut_off || KindOf(entry.message()).scope() == v1::SCOPE_CAMERAS;
      if (takes && (!entry.has_tick() || record.ended())) rebuilt.rebuild.Take(entry, Span().to);
    }
    if (record.aired().empty()) return true;
    const v1::Frame& frame = record.aired(0);
    const Instant now{frame.epoch(), Micros(frame.time_us())};
    if (now > span_.to) return false;
    std::optional<TickOutput> tick = what_ == Rerun::kOutputs ? Blank(record) : Run(entry, now);
    if (!tick || tick->ended) return true;
    const bool wanted = now < span_.from || Show(record, *tick);
    if (!sessions_.empty()) sessions_.front().session.ForgetBefore(*tick);
    return wanted;
  }

 private:
  /// A session that starts at a keyframe. One that a loss cuts off still airs the play that it has.
  struct Rebuilt {
    Rebuilt(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries,
            Recording& recording)
        : session(keyframe.config(), keyframe.speed(), recording.limits(), {keyframe.epoch()}),
          rebuild(
              keyframe, entries,
              [this](const v1::LogEntry& entry) {
                session.TakeNotices();
                session.TakeLevels();
                return session.Apply(entry);
              },
              [this, &recording](const Refusal& refusal) {
                if (!cut_off) recording.TellLeftOut(refusal);
              }) {}

    Session session;
    bool cut_off = false;
    Rebuild rebuild;
  };

  std::optional<TickOutput> Run(const v1::LogEntry& entry, Instant now) {
    while (sessions_.size() > 1 && sessions_[1].rebuild.first() <= now) sessions_.pop_front();
    if (sessions_.empty()) return std::nullopt;
    Rebuilt& rebuilt = sessions_.front();
    const Epoch& newest = rebuilt.session.timeline().newest();
    if (rebuilt.cut_off && now > Instant{newest.number, newest.complete}) return std::nullopt;
    const bool cuts = rebuilt.rebuild.from_keyframe() && !rebuilt.rebuild.has_aired();
    std::optional<TickOutput> tick = rebuilt.rebuild.Take(entry, now);
    cuts_ = cuts_ || (tick && cuts);
    return tick;
  }

  bool Show(const v1::Record& record, TickOutput& tick) {
    if (std::exchange(cuts_, false)) tick.CutEveryFeed();
    for (const v1::Frame& frame : record.aired()) {
      const std::optional<size_t> place = tick.feeds->Find(frame.feed());
      if (!place) continue;
      UseStoredFrame(frame, *place, tick);
      tick.pictures[*place].cut = frame.cut() || lost_;
    }
    lost_ = false;
    return show_(tick);
  }

  TickOutput Blank(const v1::Record& record) {
    if (!outputs_ ||
        !std::ranges::equal(outputs_->names, record.aired(), {}, {}, &v1::Frame::feed)) {
      Feeds feeds;
      for (const v1::Frame& frame : record.aired()) {
        feeds.places.emplace(frame.feed(), feeds.names.size());
        feeds.names.push_back(frame.feed());
      }
      outputs_ = std::make_shared<const Feeds>(std::move(feeds));
    }
    const v1::Frame& frame = record.aired(0);
    return {.tick = frame.tick(),
            .epoch = frame.epoch(),
            .time = Micros(frame.time_us()),
            .state = frame.state(),
            .config = config_,
            .feeds = outputs_,
            .pictures = std::vector<Picture>(outputs_->names.size())};
  }

  Recording& recording_;
  Rerun what_;
  Span span_;
  const ShowTick& show_;
  std::shared_ptr<const v1::SessionConfig> config_;
  std::shared_ptr<const Feeds> outputs_;
  std::deque<Rebuilt> sessions_;
  bool awaits_show_ = false;
  bool cuts_ = false;
  bool lost_ = false;
};

}  // namespace

void RunAgain(Recording& recording, Rerun what, Span span, const ShowTick& show) {
  Instant from = span.from;
  if (what == Rerun::kAllWithReplays && from.epoch != 0) {
    RunAgain(recording, Rerun::kOutputs, span, [&](const TickOutput& tick) {
      for (const ShownReplay& replay : tick.replays)
        from = std::min(from, {tick.epoch, replay.clock.from});
      return true;
    });
  }
  RecordPlayer player(recording, what, span, show);
  try {
    what == Rerun::kAll ? recording.ReadWithCameras(from, player) : recording.Read(from, player);
  } catch (const BadState& fault) {
    throw FileError(recording.path(), 0, "{}; give --config to shoot it again", fault.what());
  }
}

}  // namespace camdirector
