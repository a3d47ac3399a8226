#include "host/tick_encoder.h"

#include "session/encode.h"

namespace camdirector {

const WorldView& TickEncoder::world() {
  if (!world_) world_.emplace(*tick_.world, tick_.time, tick_.time);
  return *world_;
}

template <typename Encode>
const Bytes& TickEncoder::Once(Kind kind, const std::string& feed, size_t index, Format format,
                               const Encode& encode) {
  const auto [entry, is_new] = encoded_.try_emplace({kind, feed, index, format});
  if (is_new) entry->second = encode();
  return entry->second;
}

const Bytes& TickEncoder::Frame(const std::string& feed, const Picture& picture, Format format) {
  return Once(Kind::kFrame, feed, 0, format, [&] { return PrivateFrame(feed, picture, format); });
}

Bytes TickEncoder::PrivateFrame(const std::string& feed, const Picture& picture, Format format) {
  EncodeFrame(tick_, feed, picture, format.axes, *message_.mutable_frame());
  return Serialize(message_, format.encoding);
}

const Bytes& TickEncoder::Entities(const std::string& feed, Format format) {
  return Once(Kind::kEntities, feed, 0, format, [&] {
    EncodeEntities(tick_, feed, world(), format.axes, *message_.mutable_entity_frame());
    return Serialize(message_, format.encoding);
  });
}

const Bytes& TickEncoder::EntityChanges(const std::string& feed, Format format, bool reset) {
  return Once(reset ? Kind::kReset : Kind::kChanges, feed, 0, format, [&]() -> Bytes {
    const Changes& changes = UpdateRoster();
    if (!reset && changes.described.empty() && changes.removed.empty()) return nullptr;
    message_.Clear();
    v1::EntityChanges& body = *message_.mutable_entity_changes();
    body.set_feed(feed);
    body.set_reset(reset);
    const auto describe = [&](EntityId id) {
      EncodeInfo(id, *roster_.at(id), format.axes, *body.add_described());
    };
    if (reset) {
      for (const auto& [id, info] : roster_) describe(id);
    } else {
      for (const EntityId id : changes.described) describe(id);
      body.mutable_removed()->Assign(changes.removed.begin(), changes.removed.end());
    }
    return Serialize(message_, format.encoding);
  });
}

const Bytes& TickEncoder::Event(const std::string& feed, size_t index, Format format) {
  return Once(Kind::kEvent, feed, index, format, [&] {
    message_.Clear();
    message_.mutable_event()->set_feed(feed);
    EncodeEvent(tick_.events[index], format.axes, *message_.mutable_event()->mutable_event());
    return Serialize(message_, format.encoding);
  });
}

const TickEncoder::Changes& TickEncoder::UpdateRoster() {
  if (changes_) return *changes_;
  Changes& changes = changes_.emplace();
  Roster present;
  for (const Actor& actor : world().actors()) {
    auto known = roster_.extract(actor.id());
    if (known && known.mapped() == actor.shared_info()) {
      present.insert(std::move(known));
    } else {
      present.emplace(actor.id(), actor.shared_info());
      changes.described.push_back(actor.id());
    }
  }
  for (const auto& [id, info] : roster_) changes.removed.push_back(id);
  roster_ = std::move(present);
  return changes;
}

}  // namespace camdirector
