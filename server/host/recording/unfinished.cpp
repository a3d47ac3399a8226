#include "host/recording/unfinished.h"

#include <spdlog/spdlog.h>

#include <filesystem>

#include "formats/recording.h"
#include "host/recording/recorder.h"
#include "host/recording/recording_appender.h"
#include "host/recording/recording_thread.h"
#include "math/state_archive.h"

namespace camdirector {
namespace {

/// Twice the longest `reconnect_grace`. An older file is not opened.
constexpr std::chrono::hours kOldestUnfinished{2};

/// Hands a recording's contents to a `Restorer`.
class RestoringSink final : public RecordSink {
 public:
  RestoringSink(Restorer& restorer, bool uses_show) : restorer_(restorer), uses_show_(uses_show) {}

  void AwaitShow() override { has_show_ = uses_show_; }

  void Start(const v1::Keyframe& keyframe, const std::vector<v1::LogEntry>& entries) override {
    start_ = {keyframe, entries};
  }

  void Pass(const v1::Keyframe& keyframe) override {
    if (!start_) restorer_.Pass(keyframe);
  }

  void Restore(v1::SavedShow show) override {
    Reach(last_);
    if (has_show_) restorer_.Restore(std::move(show));
  }

  void Lose() override { throw std::runtime_error("its last minutes are damaged"); }

  bool Take(v1::Record& record) override {
    Reach(record.at_us() != 0 ? clock_.WallOf(record.at_us()) : last_);
    Instant shown = record.ended() ? Span().to : Instant();
    if (!record.aired().empty())
      shown = {record.aired(0).epoch(), Micros(record.aired(0).time_us())};
    restorer_.Take(record.entry(), shown, last_);
    return true;
  }

  void Stand(const v1::Standing& standing) override {
    Reach(clock_.WallOf(standing.written_us()));
    restorer_.Stand(standing.tickets(), standing.spectators(), last_);
    restorer_.Settle();
  }

 private:
  /// A keyframe has no time of its own, so it waits for the time of what follows it.
  struct WaitingStart {
    v1::Keyframe keyframe;
    std::vector<v1::LogEntry> entries;
  };

  void Reach(WallTime time) {
    last_ = time;
    if (auto start = std::exchange(start_, std::nullopt))
      restorer_.Start(start->keyframe, std::move(start->entries), has_show_, time);
  }

  Restorer& restorer_;
  bool uses_show_;
  UnixClock clock_;
  WallTime last_;
  std::optional<WaitingStart> start_;
  bool has_show_ = false;
};

std::optional<Unfinished> UnfinishedAt(const std::string& path) {
  try {
    Recording recording(path, [](const std::string& /*fault*/) {});
    const std::optional<v1::Standing> standing = recording.LastStanding();
    if (!standing) return std::nullopt;
    CheckName("session", recording.header().session());
    return Unfinished{path, recording.header().session(), *standing};
  } catch (const std::exception& fault) {
    spdlog::warn("a recording is not taken up: {}", fault.what());
    return std::nullopt;
  }
}

bool IsInTime(const Unfinished& found) {
  const Seconds age = WallClock::now() - UnixClock().WallOf(found.standing.written_us());
  const Seconds grace = GraceAfterMove(found.standing.reconnect_grace());
  if (age <= grace) return true;
  spdlog::warn(
      "session {} is not taken up from {}: it was left {:.0f} s ago, and its "
      "reconnect_grace is {} s",
      found.session, found.path, age.count(), grace.count());
  return false;
}

}  // namespace

std::vector<Unfinished> FindUnfinished(const std::string& folder) {
  namespace fs = std::filesystem;
  std::map<std::string, Unfinished> newest;
  std::error_code unreadable;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, unreadable)) {
    if (file.path().extension() != ".camrec" || !file.is_regular_file(unreadable) ||
        file.last_write_time(unreadable) < fs::file_time_type::clock::now() - kOldestUnfinished)
      continue;
    const std::optional<Unfinished> found = UnfinishedAt(file.path());
    if (found && found->standing.written_us() >= newest[found->session].standing.written_us())
      newest[found->session] = *found;
  }
  std::vector<Unfinished> unfinished;
  for (const auto& [session, found] : newest) {
    if (!found.path.empty() && !found.standing.over() && IsInTime(found))
      unfinished.push_back(found);
  }
  return unfinished;
}

RestoredSession RestoreFrom(const Unfinished& unfinished, const HostOptions& options, Usage& usage,
                            WallTime now) {
  try {
    const auto file = std::make_shared<RecordingAppender>();
    file->Reopen(unfinished.path);
    Recording recording(unfinished.path, [](const std::string& /*fault*/) {});
    Block last{};
    const auto restore = [&](bool uses_show) {
      Restorer restorer(unfinished.session, unfinished.standing.generation() + 1, options, usage,
                        LiveSession::Records::kNothing);
      RestoringSink sink(restorer, uses_show);
      last = recording.ReadToGoOn(unfinished.standing.spectators(), sink);
      return restorer.Finish(now);
    };
    RestoredSession restored;
    try {
      restored = restore(/*uses_show=*/true);
    } catch (const BadState& fault) {
      spdlog::error("session {}: {}", unfinished.session, fault.what());
      restored = restore(/*uses_show=*/false);
    }
    if (!restored.live) throw std::runtime_error("it has no keyframe since it last lost data");
    file->CutAt(last.end());
    RecordingThread& thread = *options.recording_thread;
    auto queue = thread.Reopen(
        unfinished.session, [file](std::string_view bytes) { file->Append(bytes); },
        last.number + 1);
    restored.live->RecordWith(std::make_unique<Recorder>(thread, std::move(queue), *restored.live));
    spdlog::info("session {} taken up from {}", unfinished.session, unfinished.path);
    return restored;
  } catch (const std::exception& fault) {
    spdlog::error("session {} is not taken up from {}: {}", unfinished.session, unfinished.path,
                  fault.what());
    return {};
  }
}

}  // namespace camdirector
