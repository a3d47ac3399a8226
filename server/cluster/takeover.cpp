#include "cluster/takeover.h"

#include <spdlog/spdlog.h>

#include "cluster/stored_level.h"
#include "cluster/subjects.h"
#include "math/state_archive.h"
#include "session/decode_frame.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

/// A session that nobody has run for this long is over.
constexpr std::chrono::minutes kLongestOrphaned{5};

/// A rehearsal has caught up with the owner when a round of it is this quick.
constexpr std::chrono::milliseconds kQuickRound{40};
constexpr int kMostRounds = 8;

/// Chapters are small, so many are asked for at once.
constexpr int kChaptersAtOnce = 32;

}  // namespace

void StoredSession::Read() {
  node_.store.Read({LogStream(name_), LogSubject(name_), last_read_ + 1, kChaptersAtOnce},
                   [&](const Store::Stored& stored) {
                     log_.Add(stored);
                     last_read_ = stored.sequence;
                   });
}

void StoredSession::Rehearse() {
  for (int round = 0; round < kMostRounds; ++round) {
    const WallTime began = WallClock::now();
    Read();
    RunChapters(WallClock::now());
    if (WallClock::now() - began < kQuickRound) return;
  }
}

Takeover StoredSession::TakeOver(const Lease& lease) {
  SplitIntoPieces("", lease.term(), kFenceSerial, node_.store.piece_bytes(),
                  [&](const std::string& fence) {
                    lease.Insist([&] { node_.store.Append(LogSubject(name_), fence); });
                  });
  // The fence sets NATS's clock against ours, so the nodes' own clocks need not agree.
  const WallTime fenced = WallClock::now();
  fenced_ = true;
  lease.Insist([&] { Read(); });
  if (log_.term() != lease.term()) throw NatsError("its log has a later owner");
  if (restorer_ &&
      (log_.identity() != inheritance_.identity || log_.generation() != inheritance_.generation)) {
    return TakeOverAfresh(lease, uses_show_);  // another owner has come since the rehearsal
  }

  auto& chapters = log_.chapters();
  if (!chapters.empty() && log_.time() - chapters.back().time > kLongestOrphaned) chapters.clear();
  try {
    RunChapters(fenced);
  } catch (const BadState& fault) {
    if (!uses_show_) throw;
    spdlog::error("session {}: {}", name_, fault.what());
    return TakeOverAfresh(lease, /*uses_show=*/false);
  }
  if (!restorer_) {
    lease.Insist([&] { node_.store.DeleteLog(name_); });
    return {};
  }
  lease.Insist([&] { inheritance_.levels = node_.store.LevelsOf(name_); });
  return {std::move(inheritance_), restorer_->Finish(WallClock::now())};
}

Takeover StoredSession::TakeOverAfresh(const Lease& lease, bool uses_show) {
  restorer_.reset();  // it holds one of the node's places for sessions
  StoredSession afresh(node_, name_);
  afresh.uses_show_ = uses_show;
  return afresh.TakeOver(lease);
}

void StoredSession::RunChapters(WallTime read_at) {
  const std::deque<LogReader::Found> found = std::exchange(log_.chapters(), {});
  std::vector<node::Chapter> chapters(found.size());
  for (size_t i = 0; i < found.size(); ++i) {
    if (!chapters[i].ParseFromString(found[i].chapter)) throw NatsError("its log is damaged");
  }
  if (!restorer_) ChooseStart(chapters);
  for (size_t i = 0; i < found.size(); ++i) {
    inheritance_.stream.Add(chapters[i], found[i].sequence, found[i].last_sequence);
    Take(chapters[i], read_at - (log_.time() - found[i].time));
  }
}

/// It starts from the last saved show that spectators have passed, and the keyframe for that.
void StoredSession::ChooseStart(const std::vector<node::Chapter>& chapters) {
  // The ticks of the last chapter are aired again, so spectators may not have passed those.
  const v1::Aired aired = chapters.size() > 1 ? chapters[chapters.size() - 2].aired() : v1::Aired();
  next_chapter_ = 0;
  show_chapter_.reset();
  for (size_t i = 0; i < chapters.size(); ++i) {
    if (uses_show_ && IsOfUse(chapters[i].show(), aired)) show_chapter_ = i;
  }
  start_chapter_ = std::ranges::find_if(chapters, &node::Chapter::has_keyframe) - chapters.begin();
  if (!show_chapter_) return;
  const Instant needed = KeyframeNeededFor(chapters[*show_chapter_].show());
  for (size_t i = 0; i <= *show_chapter_; ++i) {
    if (chapters[i].has_keyframe() && InstantOf(chapters[i].keyframe()) <= needed)
      start_chapter_ = i;
  }
  if (start_chapter_ > *show_chapter_ || !IsExact(chapters[start_chapter_].keyframe()))
    show_chapter_.reset();
}

void StoredSession::Start(const node::Chapter& chapter, WallTime written) {
  inheritance_.identity = log_.identity();
  inheritance_.generation = log_.generation() + (fenced_ ? 0 : 1);
  PlacedLevel level{.place = VectorOf(chapter.level().place())};
  if (chapter.has_level()) level.level = FetchLevel(node_.store, name_, chapter.level().id());
  if (chapter.has_level() && !level.level) spdlog::error("session {}: its level is lost", name_);
  const v1::Keyframe& keyframe = chapter.keyframe();
  restorer_.emplace(name_, inheritance_.generation, node_.options, node_.usage,
                    LiveSession::Records::kNewFile);
  restorer_->Start(keyframe,
                   keyframe.entries().empty() ? std::vector<v1::LogEntry>()
                                              : EntriesOf(keyframe, MessageOf(level)),
                   show_chapter_.has_value(), written);
}

/// `written` is when the chapter was stored, on this node's clock.
void StoredSession::Take(const node::Chapter& chapter, WallTime written) {
  const size_t number = next_chapter_++;
  if (number < start_chapter_) return;
  if (number == start_chapter_) {
    Start(chapter, written);
  } else if (chapter.has_keyframe()) {
    restorer_->Pass(chapter.keyframe());
  }
  // An owner writes a chapter only once NATS has confirmed the one before, so NATS was still
  // working after that one's ticks were sent.
  restorer_->Settle();
  if (number == show_chapter_) restorer_->Restore(chapter.show());
  for (const node::Entry& logged : chapter.entries()) {
    restorer_->Take(logged.entry(), InstantOf(logged.shown()),
                    written - Micros(chapter.written_us() - logged.at_us()));
  }
  v1::Aired aired = chapter.aired();
  aired.set_epoch(chapter.spectators().epoch());
  aired.set_time_us(chapter.spectators().time_us());
  restorer_->Stand(chapter.tickets(), aired, written);
}

}  // namespace camdirector
