#include "formats/rerun.h"

#include "session/config.h"
#include "session/decode.h"

namespace camdirector {
namespace {

Vec3 VectorOf(const v1::Vec3& v) { return {v.x(), v.y(), v.z()}; }

/// Puts a stored frame, which is in the core's axes, in the place of an output's picture.
void Restore(const v1::Frame& frame, int place, TickOutput& tick) {
  const v1::Quat& q = frame.rotation();
  Picture& picture = tick.pictures[place];
  picture.shot.pose = {VectorOf(frame.position()) - tick.origin.offset,
                       Quat(q.w(), q.x(), q.y(), q.z())};
  Lens& lens = picture.shot.lens;
  lens.orthographic = frame.has_ortho_size();
  (lens.orthographic ? lens.ortho_size : lens.fov) =
      lens.orthographic ? frame.ortho_size() : frame.fov();
  lens.aspect = frame.aspect();
  lens.near_clip = frame.near_clip();
  lens.far_clip = frame.far_clip();
  picture.cut = frame.cut();
  picture.target_lost = frame.target_lost();
  picture.out_of_frame = frame.out_of_frame();
  picture.subject = frame.subject();
  if (!picture.subject_info || picture.subject_info->name != frame.subject_name())
    picture.subject_info = std::make_shared<const EntityInfo>(EntityInfo{frame.subject_name()});
  std::erase_if(tick.replays, [&](const auto& replay) { return replay.first == place; });
  if (frame.has_replay()) tick.replays.push_back({place, {Micros(frame.replay().time_us())}});
}

class Player final : public RecordSink {
 public:
  Player(Recording& recording, Rerun what, Span span, const ShowTick& show)
      : recording_(recording),
        what_(what),
        span_(span),
        show_(show),
        config_(std::make_shared<const v1::SessionConfig>(recording.header().config())) {}

  void Start(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries) override {
    if (what_ == Rerun::kOutputs) return;
    try {
      session_.emplace(keyframe.config(), keyframe.speed(), recording_.limits(), keyframe.epoch());
    } catch (const Refusal& refusal) {
      recording_.Tell(fmt::format("has a config that cannot be used: {}", refusal.what()));
    }
    first_ = {keyframe.epoch(), Micros(keyframe.time_us())};
    anew_ = cuts_ = !entries.empty();
    for (const v1::LogEntry& entry : entries) Apply(entry);
  }

  void Lose() override {
    session_.reset();
    lost_ = true;
  }

  bool Take(v1::Record& record) override {
    if (!record.entry().has_tick() || record.ended()) Apply(record.entry());
    if (record.aired().empty()) return true;
    const v1::Frame& frame = record.aired(0);
    const Instant now{frame.epoch(), Micros(frame.time_us())};
    if (now > span_.to) return false;
    std::optional<TickOutput> tick = what_ == Rerun::kOutputs ? Blank(record)
                                     : now >= first_          ? Apply(record.entry())
                                                              : std::nullopt;
    if (!tick || tick->ended) return true;
    const bool wanted = now < span_.from || Show(record, *tick);
    if (session_) session_->ForgetBefore(*tick);
    return wanted;
  }

 private:
  bool Show(const v1::Record& record, TickOutput& tick) {
    if (std::exchange(cuts_, false)) {
      for (Picture& picture : tick.pictures) picture.cut = true;
    }
    for (const v1::Frame& frame : record.aired()) {
      const int place = tick.feeds->Find(frame.feed());
      if (place < 0) continue;
      Restore(frame, place, tick);
      tick.pictures[place].cut = frame.cut() || lost_;
    }
    lost_ = false;
    return show_(tick);
  }

  std::optional<TickOutput> Apply(const v1::LogEntry& entry) {
    if (!session_) return std::nullopt;
    session_->TakeNotices();
    session_->TakeLevels();
    try {
      return session_->Apply(entry);
    } catch (const Refusal& refusal) {
      // After a keyframe, a command may name what only the time before it had.
      if (!anew_) recording_.Tell(fmt::format("has an entry that is left out: {}", refusal.what()));
      return std::nullopt;
    }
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
  std::optional<Session> session_;
  Instant first_;  // that the session can show
  bool anew_ = false;
  bool cuts_ = false;
  bool lost_ = false;
};

}  // namespace

void RunAgain(Recording& recording, Rerun what, Span span, const ShowTick& show) {
  Player player(recording, what, span, show);
  recording.Read(span.from, player);
}

}  // namespace camdirector
