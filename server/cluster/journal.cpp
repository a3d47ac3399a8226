#include "cluster/journal.h"

#include "cluster/store.h"
#include "session/encode.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

/// Acks wait for their chapter, so this is how much a sender may have to send again.
constexpr std::chrono::milliseconds kChapterInterval{100};

constexpr size_t kFullChapterBytes = 256 << 10;
constexpr size_t kMostChapterBytes = 8 << 20;

int64_t MicrosOf(WallTime time) {
  return std::chrono::floor<Micros>(time.time_since_epoch()).count();
}

}  // namespace

Journal::Journal(const Node& node, const std::shared_ptr<Lease>& lease,
                 const Inheritance& inherited, PostToRoom post)
    : identity_(inherited.identity),
      queue_(node.new_write_queue()),
      writer_(std::make_shared<LogWriter>(node, lease, inherited)),
      mailbox_(std::move(post)) {}

void Journal::Opened(const Session& session) {
  v1::Keyframe& opening = *chapter_.mutable_keyframe();
  opening.set_epoch(session.timeline().newest().number);
  opening.set_speed(session.timeline().newest().speed);
  *opening.mutable_config() = *session.config();
}

void Journal::Logged(const v1::LogEntry& entry, const std::optional<TickOutput>& tick,
                     WallTime at) {
  node::Entry& logged = *chapter_.add_entries();
  *logged.mutable_entry() = entry;
  logged.set_at_us(MicrosOf(at));
  if (tick) camdirector::Encode({tick->epoch, tick->time}, *logged.mutable_shown());
  chapter_bytes_ += logged.ByteSizeLong();
  dirty_ = true;
}

void Journal::Place(const PlacedLevel& placed, node::LevelPlace& message) {
  const WallTime now = WallClock::now();
  // A session may outlast what NATS keeps, so its level is stored again now and then.
  std::erase_if(stored_levels_, [&](const KnownLevel& item) {
    return item.level.expired() || now - item.stored > kStoredFor / 2;
  });
  auto found = std::ranges::find(stored_levels_, placed.level,
                                 [](const KnownLevel& item) { return item.level.lock(); });
  if (found == stored_levels_.end()) {
    found = stored_levels_.insert(found, {placed.level, std::to_string(RandomNumber()), now});
    queue_([writer = writer_, id = found->id, level = placed.level] {
      writer->WriteLevel(id, *level);
    });
  }
  message.set_id(found->id);
  EncodePosition(placed.place, Axes::kUnity, *message.mutable_place());
}

uint64_t Journal::Bookmark(bool urgent) {
  dirty_ = true;
  urgent_ = urgent_ || urgent;
  return cut_ + 1;
}

bool Journal::backed_up() const { return chapter_bytes_ > kMostChapterBytes; }

WallTime Journal::Run(const SessionHost& host, WallTime now) {
  if (!dirty_ || confirmed_ != cut_) return kNever;
  const WallTime due = last_cut_ + kChapterInterval;
  if (now < due && !urgent_ && chapter_bytes_ < kFullChapterBytes) return due;
  Cut(host, now);
  return kNever;
}

void Journal::Cut(const SessionHost& host, WallTime now) {
  const LiveSession* live = host.live();
  dirty_ = urgent_ = false;
  chapter_bytes_ = 0;
  last_cut_ = now;
  ++cut_;
  if (cut_ == confirmed_ + 1 && live == nullptr && chapter_.entries().empty()) {
    confirmed_ = cut_;  // there is no session to keep
    mailbox_.address()([] {});
    return;
  }
  const auto chapter = std::make_shared<node::Chapter>(std::exchange(chapter_, {}));
  chapter->set_written_us(MicrosOf(now));
  *chapter->mutable_aired() = host.spectators();
  Encode(InstantOf(host.spectators()), *chapter->mutable_spectators());
  if (live != nullptr) {
    for (const Participant& sender : host.participants().all()) {
      if (sender.MayReturn()) WriteTicket(sender, *chapter->add_tickets());
    }
    auto [keyframe, show] = keyframes_.Check(*live, now);
    if (show) *chapter_.mutable_show() = *std::move(show);
    if (keyframe && std::exchange(last_keyframe_, InstantOf(*keyframe)) != InstantOf(*keyframe)) {
      *chapter_.mutable_keyframe() = *std::move(keyframe);
      const PlacedLevel level = LevelToKeep(live->session());
      if (level.level) Place(level, *chapter_.mutable_level());
    }
  }
  std::set<std::string> in_use{chapter_.level().id()};
  for (const KnownLevel& item : stored_levels_) {
    if (!item.level.expired()) in_use.insert(item.id);
  }
  queue_([this, writer = writer_, chapter, in_use, number = cut_, post = mailbox_.address()] {
    post([this, number, stored = writer->Write(*chapter, in_use)] {
      failed_ = failed_ || !stored;
      if (stored) confirmed_ = number;
    });
  });
}

void Journal::Finish(const SessionHost& host, bool discard, uint64_t heir) {
  if (dirty_ && !discard) Cut(host, WallClock::now());
  queue_([writer = writer_, discard, heir] { writer->Finish(discard, heir); });
}

}  // namespace camdirector
