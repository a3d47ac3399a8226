#pragma once

#include <array>
#include <map>

#include "host/ticks/live_session.h"

namespace camdirector {

/// Times one session's work, for `SessionHost`. When the work takes longer than the game time that
/// it shows, this tells the publishers, the operators, the server's log and the metrics why, and
/// which camera costs most.
class LoadMonitor {
 public:
  enum class Part : uint8_t { kCameras, kMessages, kWatchers };

  LoadMonitor(const Stopwatches& stopwatches, Metrics& metrics)
      : wall_(stopwatches.wall), cpu_(stopwatches.cpu), metrics_(metrics) {}

  /// Adds the time until it goes out of scope to one part of the work.
  class Timer {
   public:
    Timer(LoadMonitor& monitor, Part part)
        : monitor_(monitor), part_(part), start_(monitor.wall_()) {}
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer() { monitor_.period_.spent[static_cast<size_t>(part_)] += monitor_.wall_() - start_; }

   private:
    LoadMonitor& monitor_;
    Part part_;
    Seconds start_;
  };

  /// Call after each tick. It judges the session about once a second.
  void Note(const TickOutput& tick, LiveSession& live);

  /// Whether the session has been failing to keep up.
  bool overloaded() const { return overloaded_; }

  /// The share of its game time that the last second's cameras and messages took.
  double own_load() const { return own_load_; }

 private:
  /// What has happened since the last judgement.
  struct Period {
    Seconds since{0};
    size_t ticks = 0;
    Seconds shown{0};  // the real time that those ticks stand for
    std::array<Seconds, 3> spent{};
    std::map<std::string, Seconds, std::less<>> spent_by_camera;  // only while it is overloaded
  };

  Seconds SpentOn(Part part) const { return period_.spent[static_cast<size_t>(part)]; }
  void Judge(const TickOutput& tick, LiveSession& live, Seconds now);
  void Report(const TickOutput& tick, LiveSession& live, Seconds now);
  void NoteFilmed(std::string_view name);

  const std::function<Seconds()>& wall_;
  const std::function<Seconds()>& cpu_;
  Metrics& metrics_;

  Period period_;
  Seconds last_filmed_{0};  // CPU time, so that no camera is blamed for a busy machine

  Seconds backlog_{0};  // how far the work has outlasted the time that it showed
  bool overloaded_ = false;
  double own_load_ = 0;
  Seconds next_warning_{0};
  std::shared_ptr<void> counted_;  // counts the session as overloaded in the metrics
};

}  // namespace camdirector
