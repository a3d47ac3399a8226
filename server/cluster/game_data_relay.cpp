#include "cluster/game_data_relay.h"

#include "session/encode.h"

namespace camdirector {
namespace {

node::GameDataRange& AddRange(const std::string& output, const GameDataCursor::Range& range,
                              node::AiredTick& message) {
  node::GameDataRange& added = *message.add_game_data();
  added.set_output(output);
  added.set_epoch(range.log->epoch());
  added.set_first(range.from);
  for (uint64_t number = range.from; number < range.to; ++number)
    EncodeGameData((*range.log)[number], *added.add_items());
  return added;
}

/// Adds the items that the log lacks, or starts a new log if they do not follow on from it. Returns
/// the number after the range's last.
uint64_t AddItems(const node::GameDataRange& range, std::shared_ptr<GameDataLog>& log) {
  if (!log || log->epoch() != range.epoch() || range.first() < log->begin() ||
      range.first() > log->end())
    log = std::make_shared<GameDataLog>(range.epoch(), range.first());
  uint64_t end = range.first();
  for (const v1::GameData& item : range.items()) {
    if (end++ == log->end())
      log->Add({Micros(item.time_us()), item.data(), item.key(), item.restart()});
  }
  return end;
}

}  // namespace

void GameDataWriter::Write(const TickOutput& tick, const TickParts& parts,
                           node::AiredTick& message) {
  auto before = std::exchange(cursors_, {});
  message.set_with_game_data(parts.game_data);
  if (!parts.game_data) return;
  std::vector<std::string> outputs{""};
  for (const ShownReplay& replay : tick.replays) {
    if (parts.HasFeed(tick.feeds->names[replay.place]))
      outputs.push_back(tick.feeds->names[replay.place]);
  }
  for (const std::string& output : outputs) {
    cursors_.insert(before.extract(output));
    auto [rest, shown] = cursors_[output].Follow(tick, output);
    if (!rest.empty()) AddRange(output, rest, message);
    if (shown.log == nullptr) continue;
    std::optional<uint64_t> key = tick.GameDataOn(output).key;
    if (key < shown.log->begin()) key.reset();
    if (key && message.whole()) shown.from = std::min(shown.from, *key);
    node::GameDataRange& range = AddRange(output, shown, message);
    if (key) range.set_key(*key);
    cursors_[output].Advance(shown.to);
  }
}

void GameDataReader::Read(const node::AiredTick& message, TickOutput& tick) {
  auto before = std::exchange(kept_, {});
  const auto on_air = before.find("");
  if (on_air != before.end() && (tick.ended || on_air->second.log->epoch() != tick.epoch))
    tick.ended_game_data = on_air->second.log;
  for (const node::GameDataRange& range : message.game_data()) {
    auto& [log, needed_from] = before[range.output()];
    if (log) log->ForgetBefore(std::min(needed_from, range.first()));
    const uint64_t end = AddItems(range, log);
    if (tick.ended || range.epoch() != tick.epoch) continue;

    const GameDataView view{log, end, range.has_key() ? std::optional(range.key()) : std::nullopt};
    kept_[range.output()] = {log, view.key.value_or(end)};
    if (range.output().empty()) tick.game_data = view;
    for (ShownReplay& replay : tick.replays) {
      if (tick.feeds->names[replay.place] == range.output()) replay.game_data = view;
    }
  }
}

}  // namespace camdirector
