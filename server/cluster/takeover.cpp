#include "cluster/takeover.h"

#include <spdlog/spdlog.h>

#include "cluster/log_reader.h"
#include "cluster/stored_level.h"
#include "cluster/subjects.h"
#include "session/decode_frame.h"
#include "session/keyframe.h"
#include "session/rebuild.h"

namespace camdirector {
namespace {

/// A session that nobody has run for this long is over.
constexpr std::chrono::minutes kLongestOrphaned{5};

/// Each owner numbers from far beyond the last, so that ticks rise and every feed has a cut.
Numbering NumberingOf(uint32_t generation, uint32_t epoch) {
  return {epoch, generation * kTicksOfAnOwner, generation << 20U};
}

Participant ParticipantOf(const node::Ticket& ticket, const Session& session) {
  Participant sender{.id = ticket.sender(),
                     .name = ticket.name(),
                     .instance = ticket.instance(),
                     .sequence = ticket.sequence()};
  if (ticket.has_clock_offset_us())
    sender.own_clock.emplace(Micros(ticket.clock_offset_us()), session.timeline().newest_run());
  return sender;
}

class LogRunner {
 public:
  LogRunner(const Node& node, const std::string& name, Takeover& takeover)
      : node_(node), name_(name), takeover_(takeover) {}

  /// `written` is when the chapter was stored, on this node's clock.
  void Take(const node::Chapter& chapter, uint64_t sequence, WallTime written) {
    Settle();
    if (chapter.has_keyframe()) TakeKeyframe(chapter, sequence, written);
    if (!takeover_.live) return;
    for (const node::Entry& logged : chapter.entries()) {
      arrived_ = written - Micros(chapter.written_us() - logged.at_us());
      if (auto tick = rebuild_->Take(logged.entry(), InstantOf(logged.shown())))
        Note(*std::move(tick));
    }
    takeover_.away.clear();
    for (const node::Ticket& ticket : chapter.tickets())
      takeover_.away.push_back(ParticipantOf(ticket, takeover_.live->session()));
    takeover_.inheritance.spectators = InstantOf(chapter.spectators());
    DropAired(written);
  }

  void Finish() {
    const WallTime now = WallClock::now();
    for (auto& [tick, then] : unaired_) {
      takeover_.held.CancelEnd();  // the session was reopened
      takeover_.held.Push(std::move(tick), now, std::max<Seconds>(now - then, Micros(1)));
    }
    if (takeover_.live && !takeover_.live->played_out()) takeover_.held.CancelEnd();
  }

 private:
  /// Stops doubting the ticks of the chapter before. An owner writes a chapter only once NATS has
  /// confirmed the one before, so NATS was still working after that one's ticks were sent.
  void Settle() {
    for (const Tier tier : kTiers) takeover_.doubtful[tier].clear();
    if (forgettable_)
      takeover_.live->session().ForgetBefore(*std::exchange(forgettable_, std::nullopt));
  }

  /// Notes a tick to air again. Only live steps qualify: a node can tell that it has had one of
  /// those, but not a tick that stands still, or one from before an end.
  void Doubt(Tier tier, const TickOutput& tick) {
    std::vector<TickOutput>& doubtful = takeover_.doubtful[tier];
    if (tick.ended) {
      doubtful.clear();
    } else if (tick.state == v1::FRAME_STATE_LIVE) {
      doubtful.push_back(tick);
      if (tier == Tier::kPublic) doubtful.back().plans = {};
    }
  }

  void TakeKeyframe(const node::Chapter& chapter, uint64_t sequence, WallTime written) {
    const v1::Keyframe& keyframe = chapter.keyframe();
    Inheritance& inheritance = takeover_.inheritance;
    inheritance.keyframes.push_back({InstantOf(keyframe), sequence, chapter.level().id()});
    arrived_ = written;
    if (rebuild_) return rebuild_->Pass(keyframe);
    takeover_.live = std::make_unique<LiveSession>(
        name_, keyframe.config(), keyframe.speed(),
        NumberingOf(inheritance.generation, keyframe.epoch()), node_.options, node_.usage);

    PlacedLevel level{.place = VectorOf(chapter.level().place())};
    if (chapter.has_level()) level.level = FetchLevel(node_.store, name_, chapter.level().id());
    if (chapter.has_level() && !level.level) spdlog::error("session {}: its level is lost", name_);
    rebuild_.emplace(
        keyframe,
        keyframe.entries().empty() ? std::vector<v1::LogEntry>()
                                   : EntriesOf(keyframe, MessageOf(level)),
        [this](const v1::LogEntry& entry) { return takeover_.live->Log(entry, arrived_); },
        [this](const Refusal& refusal) {
          spdlog::debug("session {}: an entry is left out: {}", name_, refusal.what());
        });
  }

  void Note(TickOutput tick) {
    if (!tick.ended)
      takeover_.last_shown = {.epoch = tick.epoch, .speed = tick.speed, .config = tick.config};
    Doubt(Tier::kCrew, tick);
    unaired_.emplace_back(std::move(tick), arrived_);
  }

  /// The ticks of a pause all show one instant, so their times tell them apart.
  void DropAired(WallTime written) {
    const Instant shown = takeover_.inheritance.spectators;
    while (!unaired_.empty()) {
      const auto& [tick, then] = unaired_.front();
      const Instant instant{tick.epoch, tick.time};
      const bool waiting = tick.state != v1::FRAME_STATE_LIVE &&
                           After(then, Seconds(tick.config->public_delay())) > written;
      const bool over = tick.ended && shown.epoch <= tick.epoch;  // and not reopened
      if (over || instant > shown || (instant == shown && waiting)) break;
      Doubt(Tier::kPublic, tick);
      if (!tick.ended && tick.tick % kTicksBetweenForgetting == 0) forgettable_ = tick;
      unaired_.pop_front();
    }
  }

  const Node& node_;
  const std::string& name_;
  Takeover& takeover_;
  std::optional<Rebuild> rebuild_;
  WallTime arrived_;  // when the entry that is being taken first came
  std::deque<std::pair<TickOutput, WallTime>> unaired_;
  std::optional<TickOutput> forgettable_;  // once the ticks before it are not in doubt
};

}  // namespace

Takeover TakeOver(const Node& node, const Lease& lease) {
  const std::string& name = lease.session();
  SplitIntoPieces("", lease.term(), kFenceSerial, node.store.piece_bytes(),
                  [&](const std::string& fence) { node.store.Append(LogSubject(name), fence); });
  // The fence sets NATS's clock against ours, so the nodes' own clocks need not agree.
  const WallTime fenced = WallClock::now();
  LogReader log(node.lease_length);
  node.store.Read(LogStream(name), LogSubject(name),
                  [&](const Store::Stored& stored) { log.Add(stored); });
  if (log.term() != lease.term()) throw NatsError("its log has a later owner");

  Takeover takeover{{.identity = log.identity(), .generation = log.generation()}};
  auto& chapters = log.chapters();
  if (!chapters.empty() && log.time() - chapters.back().time > kLongestOrphaned) chapters.clear();
  LogRunner runner(node, name, takeover);
  for (node::Chapter chapter; !chapters.empty(); chapters.pop_front()) {
    const LogReader::Found& found = chapters.front();
    if (!lease.HoldsAt(WallClock::now())) throw NatsError("its lease was lost meanwhile");
    if (chapter.ParseFromString(found.chapter))
      runner.Take(chapter, found.sequence, fenced - (log.time() - found.time));
  }
  if (!takeover.live) {
    node.store.DeleteLog(name);
    return {};
  }
  runner.Finish();
  for (std::string& id : node.store.LevelsOf(name))
    takeover.inheritance.levels.insert(std::move(id));
  return takeover;
}

}  // namespace camdirector
