#include "formats/render_match.h"

#include "formats/match_player.h"
#include "session/config.h"
#include "session/session.h"

namespace camdirector {
namespace {

constexpr SenderId kPublisher = 1;
constexpr SenderId kOperator = 2;

class Renderer {
 public:
  Renderer(const v1::SessionConfig& config, std::span<const InputRow> inputs,
           const std::function<void(const TickOutput&)>& show)
      : session_(config, 0, NoLimits()), inputs_(inputs), show_(show) {
    for (const SenderId sender : {kPublisher, kOperator}) {
      v1::LogEntry entry;
      entry.set_sender(sender);
      entry.mutable_join()->set_role(sender == kPublisher ? v1::ROLE_PUBLISHER : v1::ROLE_OPERATOR);
      entry.mutable_join()->set_axes(config.axes());
      entry.mutable_join()->set_flags_teleports(true);
      session_.Apply(entry);
    }
  }

  void Publish(const v1::ClientMessage& message) {
    Send(kPublisher, message);
    for (auto step = session_.upcoming().step; step && step->ready;
         step = session_.upcoming().step) {
      Steer(step->time);
      if (const std::optional<TickOutput> tick = session_.Apply(TickEntry(step))) {
        show_(*tick);
        session_.ForgetBefore(*tick);
      }
      session_.TakeNotices();
    }
  }

 private:
  /// Limits protect a server from its clients. Here the files are the user's own.
  static Limits NoLimits() {
    Limits limits;
    for (const LimitFlag& limit : kLimitFlags) limits.*limit.value = SIZE_MAX;
    return limits;
  }

  /// Rows never lapse, so each camera's newest is sent again on every tick.
  void Steer(Micros time) {
    for (; !inputs_.empty() && inputs_.front().time <= time; inputs_ = inputs_.subspan(1)) {
      *held_[inputs_.front().steer.camera()].mutable_steer() = inputs_.front().steer;
    }
    for (const auto& [camera, message] : held_) Send(kOperator, message);
  }

  void Send(SenderId sender, const v1::ClientMessage& message) {
    entry_.set_sender(sender);
    *entry_.mutable_message() = message;
    session_.Apply(entry_);
  }

  Session session_;
  std::span<const InputRow> inputs_;
  const std::function<void(const TickOutput&)>& show_;
  std::map<std::string, v1::ClientMessage> held_;
  v1::LogEntry entry_;
};

}  // namespace

void RenderMatch(const Match& match, const v1::SessionConfig& config,
                 std::span<const InputRow> inputs,
                 const std::function<void(const TickOutput&)>& show) {
  Renderer renderer(config, inputs, show);
  PlayMatch(match, AxesOf(config.axes()),
            [&](const v1::ClientMessage& message) { renderer.Publish(message); });
  v1::ClientMessage end;
  end.mutable_end();
  renderer.Publish(end);
}

}  // namespace camdirector
