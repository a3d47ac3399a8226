#include "host/watchers/game_data_feed.h"

#include "session/encode.h"

namespace camdirector {
namespace {

constexpr uint32_t kSecondsBeforeNoKeyWarning = 5;

/// With what was unread before, this still fits in an outbox. JSON takes far longer to write, and
/// one tick's must not hold up the session.
GameDataFeed::Allowance AllowanceOf(Client& client, bool is_last_tick) {
  constexpr size_t kMostBytes = 4 << 20;
  if (is_last_tick) return {kMostBytes, 2000};  // no later tick can make up for it
  if (client.outbox().other_bytes() > Outbox::kMostUnreadForGameData) return {};
  if (client.carrier() == Carrier::kWebText) return {256 << 10, 100};
  return {kMostBytes, 2000};
}

}  // namespace

void GameDataFeed::Follow(const std::string& feed, const TickOutput& tick, bool may_see,
                          Client& client) {
  if (std::exchange(may_see_, may_see) && !may_see) {
    client.Queue(WarningMessage(fmt::format(
        "the game data of {} stops, since the config now keeps it from spectators", Quoted(feed))));
    cursor_ = {};
  }
  due_ = may_see ? cursor_.Follow(tick, feed) : GameDataCursor::Due();
  ticks_without_key_ = may_see && due_.shown.log == nullptr ? ticks_without_key_ + 1 : 0;
  if (ticks_without_key_ == kSecondsBeforeNoKeyWarning * tick.config->tick_rate()) {
    client.Queue(WarningMessage(fmt::format(
        "{} has had no game data for {} s, since the game has sent no key to start from",
        Quoted(feed), kSecondsBeforeNoKeyWarning)));
  }
}

bool GameDataFeed::NeedsEncoding(const std::string& feed, const TickEncoder& encoder,
                                 Carrier carrier) const {
  return !due_.shown.empty() && !encoder.HasGameData(feed, due_.shown, carrier);
}

void GameDataFeed::Send(const std::string& feed, TickEncoder& encoder, Client& client,
                        std::optional<Allowance>& allowance) {
  if (due_.rest.empty() && due_.shown.empty()) return;
  if (!allowance) allowance = AllowanceOf(client, encoder.tick().ended);
  const auto send = [&](const GameDataCursor::Range& range) {
    uint64_t number = range.from;
    for (; number < range.to && allowance->bytes > 0 && allowance->messages > 0; ++number) {
      const Bytes& message = encoder.GameData(feed, range, number, client.carrier());
      allowance->bytes -= std::min(allowance->bytes, message->size());
      --allowance->messages;
      client.Queue(message);
    }
    return number;
  };
  send(due_.rest);
  if (const uint64_t next = send(due_.shown); next > due_.shown.from) cursor_.Advance(next);
}

}  // namespace camdirector
