#include "host/ticks/load_monitor.h"

namespace camdirector {
namespace {

constexpr Seconds kJudgeEvery{1};
constexpr Seconds kWarnEvery{10};
constexpr Seconds kBacklogOfOverload{0.25};
constexpr Seconds kMostBacklog{3};  // so that a mended session soon recovers

struct Cause {
  const char* label;
  const char* remedy;
};

/// In the order of `LoadMonitor::Part`.
constexpr std::array<Cause, 3> kCauses{{
    {"cameras", "remove cameras, or give them fewer targets, less foresight or a simpler level"},
    {"messages", "send fewer"},
    {"watchers", "have them ask for fewer feeds and entities"},
}};

}  // namespace

void LoadMonitor::Note(const TickOutput& tick, LiveSession& live) {
  const Seconds now = wall_();
  if (period_.since.count() == 0) period_.since = now;
  ++period_.ticks;
  period_.shown += tick.tick_length() / (tick.speed > 0 ? tick.speed : 1);
  if (now - period_.since < kJudgeEvery) return;
  Judge(tick, live, now);
  period_ = {.since = now};
}

/// Once the session is overloaded, its cameras are timed one by one, and each further second that
/// it cannot keep up with is reported.
void LoadMonitor::Judge(const TickOutput& tick, LiveSession& live, Seconds now) {
  const Seconds own = SpentOn(Part::kCameras) + SpentOn(Part::kMessages);
  const Seconds all = own + SpentOn(Part::kWatchers);
  own_load_ = own / (tick.tick_length() * period_.ticks);
  // Work comes in bursts, as when cameras look ahead, so one good second does not clear the
  // backlog.
  backlog_ = tick.speed > 0 ? std::clamp(backlog_ + all - period_.shown, Seconds(0), kMostBacklog)
                            : Seconds(0);
  if (!overloaded_ && backlog_ > kBacklogOfOverload) {
    overloaded_ = true;
    live.session().ReportFilming([this](std::string_view name) { NoteFilmed(name); });
  } else if (overloaded_ && backlog_.count() == 0) {
    overloaded_ = false;
    live.session().ReportFilming(nullptr);
    counted_.reset();
  } else if (overloaded_ && all > period_.shown) {
    Report(tick, live, now);
  }
}

void LoadMonitor::NoteFilmed(std::string_view name) {
  const Seconds now = cpu_();
  const Seconds spent = now - std::exchange(last_filmed_, now);
  if (!name.empty()) period_.spent_by_camera[std::string(name)] += spent;
}

void LoadMonitor::Report(const TickOutput& tick, LiveSession& live, Seconds now) {
  if (period_.spent_by_camera.empty()) return;
  const auto& [camera, of_camera] = *std::ranges::max_element(
      period_.spent_by_camera, {}, [](const auto& item) { return item.second; });
  const Cause& cause = kCauses[std::ranges::max_element(period_.spent) - period_.spent.begin()];
  counted_ = metrics_.CountOverloaded(cause.label, camera);
  if (now < next_warning_) return;
  next_warning_ = now + kWarnEvery;
  const auto ms = [&](Seconds total) {
    return 1e3 * total.count() / static_cast<double>(period_.ticks);
  };
  const bool is_output = tick.feeds && tick.feeds->HasOutput(camera);
  live.Warn(fmt::format(
      "the session cannot keep up, and is falling behind: a tick has {:.1f} ms, but with {} "
      "entities its cameras take {:.1f}, its messages {:.1f} and its watchers {:.1f}; {} {} costs "
      "most, with {:.1f} ms; {}",
      ms(period_.shown), live.session().intake().entities().members().size(),
      ms(SpentOn(Part::kCameras)), ms(SpentOn(Part::kMessages)), ms(SpentOn(Part::kWatchers)),
      is_output ? "the director of output" : "camera", Quoted(camera), ms(of_camera),
      cause.remedy));
}

}  // namespace camdirector
