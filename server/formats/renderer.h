#pragma once

#include <functional>
#include <span>

#include "formats/inputs_csv.h"
#include "session/session.h"

namespace camdirector {

/// Takes a tick. False once it wants no more.
using ShowTick = std::function<bool(const TickOutput&)>;

/// Runs a session with no clock: it shows each step as soon as the game's data allows.
class Renderer {
 public:
  struct Options {
    std::span<const InputRow> inputs;  // by time
    uint32_t first_epoch = 1;
    Micros slack{0};  // of game time, for a slower sender's data to come
  };

  /// `config` is complete.
  Renderer(const v1::SessionConfig& config, Options options, ShowTick show);

  /// Takes what a publisher or peer did. Throws `Refusal`.
  void Apply(const v1::LogEntry& entry) { session_.Apply(entry); }

  /// False once no more ticks are wanted.
  bool ShowWhatIsReady();

  /// Ends the game, if it has not ended, and shows the rest.
  bool Finish();

 private:
  bool IsReady(const Step& step) const;
  void KeepEventsInTheirEpoch(TickOutput& tick) const;
  void Steer(Micros time);

  Session session_;
  Options options_;
  ShowTick show_;
  std::map<std::string, v1::LogEntry> held_;
  bool wanted_ = true;
};

}  // namespace camdirector
