#include "formats/recording_summary.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "session/config.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

constexpr size_t kMostItems = 40;  // of any list

/// Counts by word, with the rest lumped together, so that memory is bounded.
class Counts {
 public:
  void Add(const std::string& word) {
    ++counts_[counts_.size() < kMostItems || counts_.contains(word) ? word : "others"];
  }

  std::string Text() const {
    std::vector<std::string> items;
    items.reserve(counts_.size());
    for (const auto& [word, count] : counts_) items.push_back(fmt::format("{} {}", count, word));
    return items.empty() ? "none" : fmt::format("{}", fmt::join(items, ", "));
  }

 private:
  std::map<std::string, size_t> counts_;
};

struct Census final : RecordSink {
  void Start(const v1::Keyframe& /*keyframe*/,
             const std::vector<v1::LogEntry>& /*entries*/) override {}
  void Lose() override { ++losses; }

  bool Take(v1::Record& record) override {
    const v1::LogEntry& entry = record.entry();
    const v1::ClientMessage& message = entry.message();
    if (entry.has_tick()) ended = record.ended();
    if (entry.has_join() && v1::Role_IsValid(entry.join().role()))
      joins.Add(EnumName(entry.join().role()));
    if (message.has_event()) {
      events.Add(Quoted(message.event().kind(), 32));
    } else if (KindOf(message).scope() == v1::SCOPE_GAME && KindOf(message).streamed()) {
      stream.Add(std::string(NameOfKind(message)));
    } else if (entry.has_message()) {
      commands.Add(std::string(NameOfKind(message)));
    }
    if (record.aired().empty()) return true;
    const v1::Frame& program = record.aired(0);
    ++ticks;
    still_ticks += program.state() != v1::FRAME_STATE_LIVE ? 1 : 0;
    cuts += program.cut() ? 1 : 0;
    if (!program.epoch_label().empty() && labels.size() < kMostItems)
      labels.try_emplace(program.epoch(), " " + Quoted(program.epoch_label()));
    const double time = static_cast<double>(program.time_us()) / 1e6;
    if (epochs.size() < kMostItems || epochs.contains(program.epoch()))
      epochs.try_emplace(program.epoch(), time, time).first->second.second = time;
    return true;
  }

  Counts joins;
  Counts stream;
  Counts events;
  Counts commands;
  std::map<uint32_t, std::pair<double, double>> epochs;  // s; the first and last time that aired
  std::map<uint32_t, std::string> labels;                // by epoch
  size_t ticks = 0;
  size_t still_ticks = 0;
  size_t cuts = 0;
  size_t losses = 0;
  bool ended = false;
};

}  // namespace

std::string Summarise(Recording& recording) {
  Census census;
  recording.Read({}, census);
  const v1::RecordingHeader& header = recording.header();
  const v1::SessionConfig& config = header.config();
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{:<10}{}\n", label, value);
  };
  line("session", Quoted(header.session()));
  line("started", fmt::format("{:%F %T} UTC", fmt::gmtime(header.started_unix_us() / 1'000'000)));
  line("file",
       fmt::format("format {}, {:.2f} MB, from server {}", recording.format(),
                   static_cast<double>(recording.size()) / 1e6, Quoted(header.server_version())));
  line("state", fmt::format("{}{}", census.ended ? "ended" : "not ended",
                            census.losses > 0 ? fmt::format(", with {} gaps", census.losses) : ""));
  line("config", fmt::format("{} Hz, delay {} s, public delay {} s, {} axes", config.tick_rate(),
                             config.delay(), config.public_delay(), EnumName(config.axes())));
  line("feeds", fmt::format("{}", fmt::join(FeedsOf(config).names, ", ")));
  line("ticks", fmt::format("{}, of which {} paused or stale; {} cuts on program", census.ticks,
                            census.still_ticks, census.cuts));
  for (const auto& [number, times] : census.epochs)
    line(fmt::format("epoch {}", number),
         fmt::format("{:.3f} s to {:.3f} s{}", times.first, times.second, census.labels[number]));
  line("joins", census.joins.Text());
  line("stream", census.stream.Text());
  line("events", census.events.Text());
  line("commands", census.commands.Text());
  return text;
}

}  // namespace camdirector
