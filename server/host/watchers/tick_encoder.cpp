#include "host/watchers/tick_encoder.h"

#include <google/protobuf/arena.h>

#include <array>

#include "packing/pack.h"
#include "session/encode.h"

namespace camdirector {

void TickEncoder::Begin(const TickOutput& tick, const TickContents* contents) {
  contents_ = contents;
  tick_ = &tick;
  ++serial_;
  std::erase_if(worlds_, [&](const auto& item) {
    return !item.first.empty() && tick.ReplayOn(item.first) == nullptr;
  });
}

void TickEncoder::End() {
  std::erase_if(encoded_, [&](const auto& item) { return item.second.serial != serial_; });
  for (auto& [key, encoded] : encoded_) encoded.bytes.reset();
  packed_.clear();
  tick_ = nullptr;
}

TickEncoder::FeedWorld& TickEncoder::WorldOf(std::string_view feed) {
  const ReplayClock* replay = tick_->ReplayOn(feed);
  const std::string_view key = replay != nullptr ? feed : "";
  auto found = worlds_.find(key);
  if (found == worlds_.end()) found = worlds_.emplace(key, FeedWorld()).first;
  FeedWorld& shown = found->second;
  if (std::exchange(shown.viewed, serial_) == serial_) return shown;
  const World& world = tick_->WorldOn(key);
  const Micros time = replay != nullptr ? replay->time : tick_->time;
  if (!shown.view) shown.view.emplace(world, time, time);
  shown.view->MoveTo(world, time, time, replay != nullptr ? time : tick_->known);
  return shown;
}

template <typename Encode>
const Bytes& TickEncoder::Once(Kind kind, std::string_view feed, size_t index, Format format,
                               const Encode& encode) {
  auto found = encoded_.find(std::tuple(kind, index, format, feed));
  if (found == encoded_.end())
    found = encoded_.try_emplace({kind, index, format, std::string(feed)}).first;
  Encoded& encoded = found->second;
  if (std::exchange(encoded.serial, serial_) != serial_) encoded.bytes = encode();
  return encoded.bytes;
}

const Bytes& TickEncoder::Frame(size_t place, Format format) {
  return Once(Kind::kFrame, {}, place, format, [&] {
    return PrivateFrame(tick_->feeds->names[place], tick_->pictures[place], format);
  });
}

Bytes TickEncoder::PrivateFrame(const std::string& feed, const Picture& picture, Format format) {
  using google::protobuf::Arena;
  alignas(std::max_align_t) std::array<char, 2048> memory;  // a frame has several submessages
  Arena arena(memory.data(), memory.size());
  auto& message = *Arena::CreateMessage<v1::ServerMessage>(&arena);
  EncodeFrame(*tick_, feed, picture, format.axes, *message.mutable_frame());
  return frame_buffers_.Serialize(message, format.carrier);
}

const Bytes& TickEncoder::Entities(const std::string& feed, Format format) {
  return Once(Kind::kEntities, feed, 0, format, [&] {
    EncodeEntities(*tick_, feed, *WorldOf(feed).view, format.axes,
                   *entities_.mutable_entity_frame());
    return entity_buffers_.Serialize(entities_, format.carrier);
  });
}

bool TickEncoder::IsEncoded(Kind kind, std::string_view feed, size_t index, Format format) const {
  const auto found = encoded_.find(std::tuple(kind, index, format, feed));
  return found != encoded_.end() && found->second.serial == serial_;
}

bool TickEncoder::HasEntities(std::string_view feed, Format format) const {
  return IsEncoded(Kind::kEntities, feed, 0, format);
}

const Bytes& TickEncoder::EntityChanges(const std::string& feed, Format format, bool reset) {
  return Once(reset ? Kind::kReset : Kind::kChanges, feed, 0, format, [&]() -> Bytes {
    FeedWorld& shown = WorldOf(feed);
    KnownEntities& known = shown.known;
    if (std::exchange(shown.listed, serial_) != serial_) known.Update(*shown.view);
    if (!reset && known.described().empty() && known.removed().empty()) return nullptr;
    v1::ServerMessage message;
    v1::EntityChanges& body = *message.mutable_entity_changes();
    body.set_feed(feed);
    body.set_reset(reset);
    const auto describe = [&](EntityId id) {
      EncodeInfo(id, *known.infos().at(id), format.axes, *body.add_described());
    };
    if (reset) {
      for (const auto& [id, info] : known.infos()) describe(id);
    } else {
      for (const EntityId id : known.described()) describe(id);
      body.mutable_removed()->Assign(known.removed().begin(), known.removed().end());
    }
    return Serialize(message, format.carrier);
  });
}

const Bytes& TickEncoder::Event(const std::string& feed, size_t index, Format format) {
  return Once(Kind::kEvent, feed, index, format, [&] {
    v1::ServerMessage message;
    message.mutable_event()->set_feed(feed);
    EncodeEvent(tick_->events[index], format.axes, *message.mutable_event()->mutable_event());
    return Serialize(message, format.carrier);
  });
}

TickEncoder::Kind TickEncoder::KindOf(const GameDataCursor::Range& range, uint64_t number) const {
  if (range.log == tick_->ended_game_data.get()) return Kind::kEndedGameData;
  return range.RestartsAt(number) ? Kind::kGameDataRestart : Kind::kGameData;
}

const Bytes& TickEncoder::GameData(const std::string& feed, const GameDataCursor::Range& range,
                                   uint64_t number, Carrier carrier) {
  return Once(KindOf(range, number), feed, number, {.carrier = carrier}, [&] {
    const GameDatum& datum = (*range.log)[number];
    v1::ServerMessage message;
    v1::AiredGameData& body = *message.mutable_game_data();
    body.set_feed(feed);
    body.set_epoch(range.log->epoch());
    body.set_time_us(datum.time.count());
    body.set_data(datum.data);
    body.set_key(datum.key);
    body.set_restart(range.RestartsAt(number));
    return Serialize(message, carrier);
  });
}

bool TickEncoder::HasGameData(std::string_view feed, const GameDataCursor::Range& range,
                              Carrier carrier) const {
  return IsEncoded(KindOf(range, range.from), feed, range.from, {.carrier = carrier});
}

const Bytes& TickEncoder::Packed(const std::vector<Bytes>& messages, Format format) {
  v1::Pack pack;
  pack.set_millimetre(1e-3 / MetresPerUnit(format.axes));
  for (const Bytes& bytes : messages) *pack.add_messages() = Deserialize(bytes, format.carrier);
  v1::ServerMessage message;
  message.set_packed(packing::Pack(std::move(pack)));
  return packed_[messages] = Serialize(message, format.carrier);
}

const Bytes* TickEncoder::FindPacked(const std::vector<Bytes>& messages) const {
  const auto found = packed_.find(messages);
  return found != packed_.end() ? &found->second : nullptr;
}

const Bytes& TickEncoder::LevelPart(size_t part, Format format) {
  return Once(Kind::kLevel, {}, part, format, [&] {
    v1::ServerMessage message;
    EncodeLevelPart(tick_->world->LevelAt(tick_->time), part, format.axes,
                    *message.mutable_level_part());
    return Serialize(message, format.carrier);
  });
}

}  // namespace camdirector
