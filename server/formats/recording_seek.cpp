// The part of `Recording` that finds where in the file to start reading.
#include "formats/recording.h"
#include "session/saved_state.h"

namespace camdirector {
namespace {

/// A standing comes four times a second, so one is this near the end.
constexpr uint64_t kTailBytes = 16 << 20;

}  // namespace

Recording::Index Recording::MakeIndex() {
  Index index{.last = first_};
  blocks_.Seek(first_);
  for (uint32_t due = first_.number; const std::optional<Block> block = blocks_.Next();) {
    if (std::exchange(due, block->number + 1) != block->number) index.last_gap = block->offset;
    if (block->kind == BlockKind::kLevel) levels_.emplace(block->number, *block);
    if (block->kind == BlockKind::kKeyframe) index.keyframes.push_back(*block);
    if (block->kind == BlockKind::kShow) index.shows.push_back(*block);
    index.last = *block;
  }
  return index;
}

/// A damaged block counts as one that does not fit, so the search ends on an earlier one.
template <typename Message, typename Fits>
std::optional<Block> Recording::FindLast(std::span<const Block> blocks, Message& message,
                                         const Fits& fits) {
  const auto after = std::ranges::partition_point(
      blocks, [&](const Block& block) { return Parse(block, message) && fits(message); });
  if (after != blocks.begin() && Parse(*std::prev(after), message)) return *std::prev(after);
  message.Clear();
  return std::nullopt;
}

Block Recording::KeyframeBy(Instant instant, const Index& index, v1::Keyframe& keyframe) {
  const auto fits = [&](const v1::Keyframe& found) { return InstantOf(found) <= instant; };
  return FindLast(index.keyframes, keyframe, fits).value_or(first_);
}

void Recording::Read(Instant from, RecordSink& sink) {
  v1::Keyframe keyframe;
  ReadFrom(from.epoch == 0 ? first_ : KeyframeBy(KeyframeNeededFor(from), MakeIndex(), keyframe),
           std::nullopt, /*standings=*/false, sink);
}

void Recording::ReadWithCameras(Instant from, RecordSink& sink) {
  if (from.epoch == 0) return Read(from, sink);
  const Index index = MakeIndex();
  v1::SavedShow show;
  const std::optional<Block> saved = FindLast(
      index.shows, show, [&](const v1::SavedShow& found) { return InstantOf(found) < from; });
  v1::Keyframe keyframe;
  const Block start = KeyframeBy(KeyframeNeededFor(InstantOf(show)), index, keyframe);
  if (!saved || show.version() != StateVersion() || !IsExact(keyframe)) return Read({}, sink);
  ReadFrom(start, saved, /*standings=*/false, sink);
}

Block Recording::ReadToGoOn(const v1::Aired& spectators, RecordSink& sink) {
  const Index index = MakeIndex();
  v1::SavedShow show;
  std::optional<Block> saved;
  for (auto block = index.shows.rbegin(); block != index.shows.rend() && !saved; ++block) {
    if (!Parse(*block, show)) continue;
    if (show.version() != StateVersion()) break;
    if (IsOfUse(show, spectators)) saved = *block;
  }
  v1::Keyframe keyframe;
  Block start = KeyframeBy(
      saved ? KeyframeNeededFor(show) : KeyframeNeededFor(InstantOf(spectators)), index, keyframe);
  if (!IsExact(keyframe)) saved.reset();
  if (start.offset < index.last_gap) {
    const auto next =
        std::ranges::lower_bound(index.keyframes, *index.last_gap, {}, &Block::offset);
    if (next == index.keyframes.end()) return index.last;
    start = *next;
    saved.reset();
  }
  ReadFrom(start, saved, /*standings=*/true, sink);
  return index.last;
}

std::optional<v1::Standing> Recording::LastStanding() {
  std::optional<Block> last;
  blocks_.Seek(std::max(first_.offset, size() - std::min(size(), kTailBytes)));
  while (const std::optional<Block> block = blocks_.Next()) {
    if (block->kind == BlockKind::kStanding) last = block;
  }
  v1::Standing standing;
  return last && Parse(*last, standing) ? std::optional(standing) : std::nullopt;
}

}  // namespace camdirector
