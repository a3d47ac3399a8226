#include "cluster/stream_contents.h"

namespace camdirector {
namespace {

bool IsIdle(const node::Chapter& chapter) {
  return !chapter.has_keyframe() &&
         std::ranges::all_of(chapter.entries(), [](const node::Entry& logged) {
           const v1::LogEntry& entry = logged.entry();
           return entry.has_tick()
                      ? entry.tick().epoch() == 0
                      : entry.message().has_steer() && !entry.message().has_at_time_us();
         });
}

}  // namespace

void StreamContents::Add(const node::Chapter& chapter, uint64_t first, uint64_t last) {
  if (chapter.has_keyframe())
    keyframes_.push_back({InstantOf(chapter.keyframe()), first, chapter.level().id()});
  if (chapter.show().version() == StateVersion()) {
    v1::SavedShow show;
    show.set_version(StateVersion());
    show.set_tick(chapter.show().tick());
    show.set_epoch(chapter.show().epoch());
    show.set_time_us(chapter.show().time_us());
    show.set_needs_from_us(chapter.show().needs_from_us());
    shows_.push_back({std::move(show), first});
  }
  for (uint64_t piece = first; piece <= last && IsIdle(chapter); ++piece) idle_.push_back(piece);
  aired_before_ = std::exchange(aired_, chapter.aired());
}

StreamContents::Outdated StreamContents::Trim() {
  // A new owner airs the last chapter's ticks again, so it needs a show from before those.
  while (shows_.size() > 1 && IsOfUse(shows_[1].saved, aired_before_)) shows_.pop_front();
  Outdated outdated;
  if (shows_.empty() || !IsOfUse(shows_.front().saved, aired_before_)) return outdated;
  const Show& show = shows_.front();
  while (keyframes_.size() > 1 && keyframes_[1].instant <= KeyframeNeededFor(show.saved)) {
    keyframes_.pop_front();
    outdated.before = keyframes_.front().sequence;
  }
  for (; !idle_.empty() && idle_.front() < show.sequence; idle_.pop_front()) {
    if (idle_.front() >= outdated.before) outdated.idle.push_back(idle_.front());
  }
  return outdated;
}

bool StreamContents::Needs(const std::string& level) const {
  return std::ranges::find(keyframes_, level, &Keyframe::level) != keyframes_.end();
}

}  // namespace camdirector
