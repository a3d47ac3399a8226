#include "host/tick_encoder.h"

#include "session/encode.h"

namespace camdirector {

std::string TickEncoder::KeyOf(const std::string& feed) const {
  return tick_.ReplayOn(feed) != nullptr ? feed : "";
}

TickEncoder::Scene& TickEncoder::SceneOf(const std::string& key) {
  if (const auto found = scenes_.find(key); found != scenes_.end()) return found->second;
  const Micros time = key.empty() ? tick_.time : tick_.ReplayOn(key)->time;
  return scenes_.emplace(key, Scene{WorldView(*tick_.world, time, time)}).first->second;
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
    EncodeEntities(tick_, feed, SceneOf(KeyOf(feed)).world, format.axes,
                   *message_.mutable_entity_frame());
    return Serialize(message_, format.encoding);
  });
}

const Bytes& TickEncoder::EntityChanges(const std::string& feed, Format format, bool reset) {
  return Once(reset ? Kind::kReset : Kind::kChanges, feed, 0, format, [&]() -> Bytes {
    Scene& scene = SceneOf(KeyOf(feed));
    Roster& roster = rosters_[KeyOf(feed)];
    if (!scene.changes) scene.changes = UpdateRoster(scene.world, roster);
    const Changes& changes = *scene.changes;
    if (!reset && changes.described.empty() && changes.removed.empty()) return nullptr;
    message_.Clear();
    v1::EntityChanges& body = *message_.mutable_entity_changes();
    body.set_feed(feed);
    body.set_reset(reset);
    const auto describe = [&](EntityId id) {
      EncodeInfo(id, *roster.at(id), format.axes, *body.add_described());
    };
    if (reset) {
      for (const auto& [id, info] : roster) describe(id);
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

const Bytes& TickEncoder::LevelPart(size_t part, Format format) {
  return Once(Kind::kLevel, "", part, format, [&] {
    EncodeLevelPart(tick_.world->LevelAt(tick_.time), part, format.axes,
                    *message_.mutable_level_part());
    return Serialize(message_, format.encoding);
  });
}

TickEncoder::Changes TickEncoder::UpdateRoster(const WorldView& world, Roster& roster) {
  Changes changes;
  Roster present;
  for (const Actor& actor : world.actors()) {
    auto known = roster.extract(actor.id());
    if (known && known.mapped() == actor.shared_info()) {
      present.insert(std::move(known));
    } else {
      present.emplace(actor.id(), actor.shared_info());
      changes.described.push_back(actor.id());
    }
  }
  for (const auto& [id, info] : roster) changes.removed.push_back(id);
  roster = std::move(present);
  return changes;
}

}  // namespace camdirector
