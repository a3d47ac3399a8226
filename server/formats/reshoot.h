#pragma once

#include "formats/level_file.h"
#include "formats/recording.h"
#include "formats/renderer.h"

namespace camdirector {

struct Reshoot {
  v1::SessionConfig config;                // complete
  std::shared_ptr<const LevelFile> level;  // in place of the recorded ones; may be null
  std::span<const InputRow> inputs;
};

/// Films the recorded game with other cameras, play that never aired included. What was done to the
/// old cameras is left out.
void ShootAgain(Recording& recording, const Reshoot& reshoot, Span span, const ShowTick& show);

/// A complete config with no camera to speak of, for one who wants only the game's side of ticks.
/// `window` is how much of the past their world keeps.
v1::SessionConfig IdleConfig(uint32_t tick_rate, Axes axes, Seconds window);

/// Says the recorded game as one publisher would: every entity on every tick, with no origin shift
/// and no pause.
void PlayRecording(Recording& recording, std::shared_ptr<const LevelFile> level, Axes axes,
                   Span span, const std::function<void(const v1::ClientMessage&)>& send);

}  // namespace camdirector
