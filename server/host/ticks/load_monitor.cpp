#include "host/ticks/load_monitor.h"

namespace camdirector {
namespace {

constexpr Seconds kJudgeEvery{1};
constexpr Seconds kWarnEvery{10};
constexpr Seconds kBacklogOfOverload{0.25};
constexpr Seconds kMostBacklog{3};  // so that a session which is mended soon counts as well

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
  if (since_.count() == 0) since_ = now;
  ++ticks_;
  shown_ += tick.tick_length() / (tick.speed > 0 ? tick.speed : 1);
  if (now - since_ < kJudgeEvery) return;
  Judge(tick, live, now);
  since_ = now;
  ticks_ = 0;
  shown_ = {};
  spent_ = {};
  spent_by_camera_.clear();
}

/// Once it is overloaded its cameras are timed one by one, and each further bad second is reported.
void LoadMonitor::Judge(const TickOutput& tick, LiveSession& live, Seconds now) {
  const Seconds own = SpentOn(Part::kCameras) + SpentOn(Part::kMessages);
  const Seconds all = own + SpentOn(Part::kWatchers);
  own_load_ = own / (tick.tick_length() * ticks_);
  // Work comes in bursts, such as when cameras plan, so one good second does not make up for it.
  backlog_ =
      tick.speed > 0 ? std::clamp(backlog_ + all - shown_, Seconds(0), kMostBacklog) : Seconds(0);
  if (!overloaded_ && backlog_ > kBacklogOfOverload) {
    overloaded_ = true;
    live.session().ReportFilming([this](std::string_view name) { NoteFilmed(name); });
  } else if (overloaded_ && backlog_.count() == 0) {
    overloaded_ = false;
    live.session().ReportFilming(nullptr);
    counted_.reset();
  } else if (overloaded_ && all > shown_) {
    Report(tick, live, now);
  }
}

void LoadMonitor::NoteFilmed(std::string_view name) {
  const Seconds now = cpu_();
  const Seconds spent = now - std::exchange(last_filmed_, now);
  if (!name.empty()) spent_by_camera_[std::string(name)] += spent;
}

void LoadMonitor::Report(const TickOutput& tick, LiveSession& live, Seconds now) {
  if (spent_by_camera_.empty()) return;
  const auto& [camera, of_camera] =
      *std::ranges::max_element(spent_by_camera_, {}, [](const auto& item) { return item.second; });
  const Cause& cause = kCauses[std::ranges::max_element(spent_) - spent_.begin()];
  counted_ = metrics_.CountOverloaded(cause.label, camera);
  if (now < next_warning_) return;
  next_warning_ = now + kWarnEvery;
  const auto ms = [&](Seconds total) { return 1e3 * total.count() / static_cast<double>(ticks_); };
  const bool is_output = tick.feeds && tick.feeds->HasOutput(camera);
  live.Warn(fmt::format(
      "the session cannot keep up, and is falling behind: a tick has {:.1f} ms, but with {} "
      "entities its cameras take {:.1f}, its messages {:.1f} and its watchers {:.1f}; {} {} costs "
      "most, with {:.1f} ms; {}",
      ms(shown_), live.session().intake().entities().members().size(), ms(SpentOn(Part::kCameras)),
      ms(SpentOn(Part::kMessages)), ms(SpentOn(Part::kWatchers)),
      is_output ? "the director of output" : "camera", Quoted(camera), ms(of_camera),
      cause.remedy));
}

void LoadMonitor::Reset() {
  since_ = shown_ = backlog_ = next_warning_ = {};
  ticks_ = 0;
  spent_ = {};
  spent_by_camera_.clear();
  overloaded_ = false;
  own_load_ = 0;
  counted_.reset();
}

}  // namespace camdirector
