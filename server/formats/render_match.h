#pragma once

#include <functional>
#include <span>

#include "formats/inputs_csv.h"
#include "formats/match.h"
#include "session/tick_output.h"

namespace camdirector {

/// Runs a session over a whole match, with no clock, and shows each tick from the match's first row
/// to its last, or to `until`. `config` is complete, and `inputs` are by time.
void RenderMatch(const Match& match, const v1::SessionConfig& config,
                 std::span<const InputRow> inputs,
                 const std::function<void(const TickOutput&)>& show, Micros until = Micros::max());

}  // namespace camdirector
