#pragma once

#include "cli/commands.h"
#include "formats/config_toml.h"
#include "formats/match.h"
#include "formats/reshoot.h"

namespace camdirector {

Span SpanOf(const SpanFlags& flags);

/// A trace or a recording, with the config that it is to be filmed with.
class Footage {
 public:
  /// Reads what the flags name, and prints its warnings.
  explicit Footage(const MatchFlags& flags, const std::string& inputs = "");

  /// Shows each tick of the span that has the feed and on which game time advances, with whether
  /// the feed has cut since the last. Throws if there is none.
  void Film(const std::string& feed, bool needs_world,
            const std::function<void(const TickOutput&, bool cut)>& show);

  /// Shows each tick on which game time advances, with no camera, and with so much of the past in
  /// its world.
  void Review(Seconds window, const std::function<void(const TickOutput&)>& show);

  /// Says the game as one publisher would.
  void Play(Axes axes, const std::function<void(const v1::ClientMessage&)>& send);

  /// How far either has come at a game time, from 0 to 1.
  double ProgressAt(Micros time) const;

  const LoadedConfig& loaded() const { return loaded_; }
  bool is_recording() const { return recording_.has_value(); }

  /// Of the poses that are printed.
  Axes axes() const;

 private:
  void OpenRecording();
  void Run(const std::string& feed, bool needs_world, const ShowTick& show);

  MatchFlags flags_;
  LoadedConfig loaded_;
  std::optional<Recording> recording_;
  Match match_;  // of a recording, only a level in place of its own
  Micros start_{0};
  Micros end_{0};
  std::vector<InputRow> inputs_;
  bool as_aired_ = false;
};

}  // namespace camdirector
