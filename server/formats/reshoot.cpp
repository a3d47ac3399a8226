#include "formats/reshoot.h"

#include "formats/game_teller.h"
#include "session/config.h"
#include "session/message_kinds.h"
#include "session/rebuild.h"

namespace camdirector {
namespace {

/// How far behind the fastest sender a slower one's data is waited for.
constexpr Micros kSlack = std::chrono::seconds(2);

class Reshooter final : public RecordSink {
 public:
  Reshooter(Recording& recording, const Reshoot& reshoot, Span span, const ShowTick& show)
      : recording_(recording), reshoot_(reshoot), span_(span), show_(show) {}

  void Start(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries) override {
    cuts_ = !entries.empty();
    renderer_.emplace(reshoot_.config, Renderer::Options{reshoot_.inputs, keyframe.epoch(), kSlack},
                      [this](const TickOutput& tick) { return Show(tick); });
    has_level_ = false;
    rebuild_.emplace(keyframe, entries, std::bind_front(&Reshooter::Apply, this),
                     std::bind_front(&Recording::TellLeftOut, &recording_));
  }

  void Lose() override {
    if (renderer_) wanted_ = wanted_ && renderer_->Finish();
    renderer_.reset();
  }

  bool Take(v1::Record& record) override {
    if (renderer_ && wanted_) {
      rebuild_->Take(record.entry());
      wanted_ = renderer_->ShowWhatIsReady();
    }
    return wanted_;
  }

 private:
  bool Show(const TickOutput& tick) {
    const Instant now{tick.epoch, tick.time};
    if (now < std::max(span_.from, rebuild_->first()) || now > span_.to) return now <= span_.to;
    if (!std::exchange(cuts_, false)) return show_(tick);
    TickOutput first = tick;
    first.CutEveryFeed();
    return show_(first);
  }

  /// Takes what the game did, and leaves out the recorded ticks and camera commands.
  std::optional<TickOutput> Apply(const v1::LogEntry& entry) {
    if (entry.has_join() && Streams(entry.join().role())) {
      Join(entry);
    } else if (entry.has_leave() || entry.has_seating() || entry.has_break_game_data() ||
               (KindOf(entry.message()).scope() == v1::SCOPE_GAME &&
                !(reshoot_.level && entry.message().has_set_level()))) {
      renderer_->Apply(entry);
    }
    return std::nullopt;
  }

  void Join(v1::LogEntry entry) {
    const bool opens = entry.join().has_config() || !has_level_;
    *entry.mutable_join()->mutable_config() = reshoot_.config;
    renderer_->Apply(entry);
    if (!reshoot_.level || !opens || entry.join().role() != v1::ROLE_PUBLISHER) return;
    has_level_ = true;
    v1::ClientMessage level = LevelMessage(*reshoot_.level, AxesOf(reshoot_.config.axes()));
    level.mutable_set_level()->set_axes(reshoot_.config.axes());
    renderer_->Apply(MessageEntry(entry.sender(), std::move(level)));
  }

  Recording& recording_;
  const Reshoot& reshoot_;
  Span span_;
  const ShowTick& show_;
  std::optional<Renderer> renderer_;
  std::optional<Rebuild> rebuild_;
  bool has_level_ = false;

  bool cuts_ = false;
  bool wanted_ = true;
};

}  // namespace

void ShootAgain(Recording& recording, const Reshoot& reshoot, Span span, const ShowTick& show) {
  Reshooter reshooter(recording, reshoot, span, show);
  recording.Read({}, reshooter);  // new cameras have no saved state to start from
  reshooter.Lose();
}

v1::SessionConfig IdleConfig(uint32_t tick_rate, Axes axes, Seconds window) {
  v1::SessionConfig config;
  config.set_tick_rate(tick_rate);
  config.set_axes(static_cast<v1::Axes>(axes));
  config.set_replay_window(window.count());
  v1::CameraConfig& idle = *config.add_cameras();
  idle.set_name("idle");
  idle.mutable_fly();
  return CompleteConfig(config, NoLimits());
}

void PlayRecording(Recording& recording, std::shared_ptr<const LevelFile> level, Axes axes,
                   Span span, const std::function<void(const v1::ClientMessage&)>& send) {
  GameTeller teller(axes, send);
  ShootAgain(
      recording,
      {IdleConfig(recording.header().config().tick_rate(), axes, Seconds(0)), std::move(level)},
      span, [&](const TickOutput& tick) {
        teller.Tell(tick);
        return true;
      });
}

}  // namespace camdirector
