#include "host/watchers/level_feed.h"

#include "session/encode.h"

namespace camdirector {
namespace {

constexpr size_t kMostUnreadBytes = 2 << 20;

}  // namespace

void LevelFeed::Show(TickEncoder& encoder, Format format, Client& client) {
  const TickOutput& tick = encoder.tick();
  const PlacedLevel& placed = tick.world->LevelAt(tick.time);
  const bool other_mesh = level_.owner_before(placed.level) || placed.level.owner_before(level_);
  if (other_mesh || placed.place != place_ || axes_ != format.axes) {
    level_ = placed.level;
    place_ = placed.place;
    axes_ = format.axes;
    next_part_ = 0;
  }
  // Each tick has one part on offer, so a crowd that joins at once shares the cost of encoding it.
  const size_t parts = std::max<size_t>(CountLevelParts(placed), 1);
  if (next_part_ != tick.tick % parts || client.outbox().other_bytes() > kMostUnreadBytes) return;
  client.Queue(encoder.LevelPart(next_part_++, format));
}

}  // namespace camdirector
