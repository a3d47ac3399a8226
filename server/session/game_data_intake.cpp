#include "session/game_data_intake.h"

#include <fmt/core.h>

#include <utility>

namespace camdirector {
namespace {

constexpr std::chrono::seconds kLongestWithoutKey{10};

/// Data that is stamped older airs as if it were this old, so that a wrong time cannot undo a
/// delay.
constexpr Micros kMostAgeToTrust = std::chrono::seconds(1);

}  // namespace

std::string GameDataIntake::Add(SenderId sender, const v1::GameData& message, const Limits& limits,
                                Epoch& epoch) {
  if (std::exchange(stream_.sender, sender) != sender) stream_.wants_key = true;
  if (stream_.wants_key && !message.key()) {
    if (std::exchange(stream_.warned_of_no_key, true)) return "";
    return "game data is dropped until a key comes, since no client could start from it; set key "
           "on the first of each epoch, and then every second or two";
  }
  if (!epoch.game_data) epoch.game_data = std::make_shared<GameDataLog>(epoch.number);
  const Micros time(message.time_us());
  stream_.latest = std::max(stream_.latest.value_or(time), time);
  stream_.reached =
      std::max({stream_.reached, time, epoch.start ? epoch.latest - kMostAgeToTrust : time});
  GameDatum datum{.time = time,
                  .data = message.data(),
                  .key = message.key(),
                  .restart = message.key() && (stream_.wants_key || message.restart()),
                  .reached = stream_.reached};
  if (epoch.paused()) datum.paused_at = epoch.pauses.back().from;
  if (datum.key) {
    stream_.wants_key = false;
    stream_.key = epoch.game_data->end();
    stream_.key_time = time;
    stream_.span = 0;
  }
  stream_.span += datum.bytes();
  if (datum.key || stream_.span <= limits.game_data_span) datum.start_key = stream_.key;
  const bool is_key = datum.key;
  epoch.game_data->Add(std::move(datum));
  return is_key ? "" : WarningOfTooFewKeys(time, limits);
}

std::string GameDataIntake::WarningOfTooFewKeys(Micros time, const Limits& limits) {
  if (stream_.span > limits.game_data_span && !std::exchange(stream_.warned_of_span, true)) {
    return fmt::format(
        "the game data since the last key is more than the {} bytes allowed, so new watchers and "
        "replays have none until the next key; send keys more often, or raise {}",
        limits.game_data_span, FlagOf(&Limits::game_data_span));
  }
  if (time - stream_.key_time <= kLongestWithoutKey || std::exchange(stream_.warned_of_time, true))
    return "";
  return fmt::format(
      "the game data has had no key for {} s, and each new watcher and replay must apply all since "
      "the last; send a key every second or two",
      kLongestWithoutKey.count());
}

}  // namespace camdirector
