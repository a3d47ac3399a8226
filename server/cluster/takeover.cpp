#include "cluster/takeover.h"

#include <spdlog/spdlog.h>

#include "cluster/log_reader.h"
#include "cluster/stored_level.h"
#include "cluster/subjects.h"
#include "session/decode_frame.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

/// A session that nobody has run for this long is over.
constexpr std::chrono::minutes kLongestOrphaned{5};

/// Each owner numbers from far beyond the last, so that ticks rise and every feed has a cut.
Numbering NumberingOf(uint32_t generation, uint32_t epoch) {
  return {epoch, generation * kTicksOfAnOwner, generation << 20U};
}

LiveSession::Ticket TicketOf(const node::Ticket& message) {
  LiveSession::Ticket ticket{message.sender(), message.name(), message.instance(),
                             message.sequence()};
  if (message.has_clock_offset_us()) ticket.clock_offset = Micros(message.clock_offset_us());
  return ticket;
}

class LogRunner {
 public:
  LogRunner(const Node& node, const std::string& name, Takeover& takeover)
      : node_(node), name_(name), takeover_(takeover) {}

  /// `written` is when, on this node's clock.
  void Take(const node::Chapter& chapter, uint64_t sequence, WallTime written) {
    Settle();
    if (chapter.has_keyframe()) TakeKeyframe(chapter, sequence, written);
    if (!takeover_.live) return;
    for (const node::Entry& logged : chapter.entries()) {
      // The keyframe has none of the play that was waiting in the delay.
      if (logged.entry().has_tick() && InstantOf(logged.shown()) < first_) continue;
      Redo(logged.entry(), written - Micros(chapter.written_us() - logged.at_us()));
    }
    takeover_.tickets.clear();
    for (const node::Ticket& ticket : chapter.tickets())
      takeover_.tickets.push_back(TicketOf(ticket));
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
  /// An owner writes a chapter once NATS has confirmed the one before, so NATS was at work after
  /// that one's ticks were sent.
  void Settle() {
    for (const Tier tier : kTiers) takeover_.doubtful[tier].clear();
    if (forgettable_) takeover_.live->ForgetBefore(*std::exchange(forgettable_, std::nullopt));
  }

  /// A node can tell that it has had a step, but not a tick that stands still, or one before an
  /// end.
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
    if (takeover_.live) {
      // Slots are dealt on air, which the session has not reached until the delay has passed.
      for (const v1::LogEntry& entry : keyframe.entries()) {
        if (entry.has_seating() && !has_aired_) Redo(entry, written);
      }
      return;
    }
    first_ = InstantOf(keyframe);
    takeover_.live = std::make_unique<LiveSession>(
        name_, keyframe.config(), keyframe.speed(),
        NumberingOf(inheritance.generation, keyframe.epoch()), node_.options, node_.usage);
    if (keyframe.entries().empty()) return;
    PlacedLevel level{.place = VectorOf(chapter.level().place())};
    if (chapter.has_level()) level.level = FetchLevel(node_.store, name_, chapter.level().id());
    if (chapter.has_level() && !level.level) spdlog::error("session {}: its level is lost", name_);
    for (const v1::LogEntry& entry : EntriesOf(keyframe, MessageOf(level))) Redo(entry, written);
  }

  void Redo(const v1::LogEntry& entry, WallTime then) {
    try {
      std::optional<TickOutput> tick = takeover_.live->Redo(entry, then);
      if (!tick) return;
      has_aired_ = true;
      Doubt(Tier::kCrew, *tick);
      unaired_.emplace_back(*std::move(tick), then);
    } catch (const Refusal& refusal) {
      // A command may name what only the time before the keyframe had.
      spdlog::debug("session {}: an entry is left out: {}", name_, refusal.what());
    }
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
  Instant first_;  // that the session can show
  bool has_aired_ = false;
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
