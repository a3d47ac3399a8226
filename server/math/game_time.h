#pragma once

#include <chrono>
#include <cstdint>

namespace camdirector {

using Micros = std::chrono::microseconds;
using Seconds = std::chrono::duration<double>;

/// Largest game time either side of zero: Unix times fit until 2096, and steps cannot overflow.
inline constexpr Micros kMaxGameTime{4'000'000'000'000'000};

inline Micros ToMicros(Seconds time) { return std::chrono::round<Micros>(time); }
inline double InSeconds(Micros time) { return Seconds(time).count(); }

/// The game time that a step shows: step / tick_rate, to the nearest microsecond.
Micros TimeOfStep(int64_t step, int tick_rate);

/// The first step that shows `time` or later.
int64_t FirstStepFrom(Micros time, int tick_rate);

}  // namespace camdirector
