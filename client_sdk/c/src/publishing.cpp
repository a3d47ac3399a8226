// The calls of publishers and peers.
#include "client.h"

namespace c = camdirector::c;
namespace sdk = camdirector::client;

namespace {

/// The array's stride is its first item's size, so that it may come from any version's header.
std::vector<sdk::Transform> TransformsOf(const camdirector_transform* first, size_t count) {
  std::vector<sdk::Transform> transforms;
  transforms.reserve(count);
  const size_t stride = count > 0 ? c::SizeOf(first, "transforms[0]") : 0;
  for (size_t i = 0; i < count; ++i) {
    camdirector_transform given{};
    std::memcpy(&given, reinterpret_cast<const char*>(first) + i * stride,
                std::min(stride, sizeof(given)));
    const auto [x, y, z, w] = given.rotation;
    transforms.push_back({given.id, c::FromC(given.position),
                          given.has_rotation ? std::optional(sdk::Quat{x, y, z, w}) : std::nullopt,
                          given.teleported});
    const camdirector_quat& aim = given.aim;
    if (aim.x != 0 || aim.y != 0 || aim.z != 0 || aim.w != 0)
      transforms.back().aim = {aim.x, aim.y, aim.z, aim.w};
  }
  return transforms;
}

std::optional<sdk::Vec3> PointIf(bool given, const camdirector_vec3& point) {
  return given ? std::optional(c::FromC(point)) : std::nullopt;
}

std::vector<sdk::Volume> VolumesOf(const camdirector_vec3* first, size_t count, const char* name) {
  const auto corners = c::Items(first, 2 * count, name);
  std::vector<sdk::Volume> volumes;
  for (size_t i = 0; i < corners.size(); i += 2)
    volumes.push_back({c::FromC(corners[i]), c::FromC(corners[i + 1])});
  return volumes;
}

}  // namespace

bool camdirector_spawn(camdirector_client* client, uint64_t id, const camdirector_entity_info* info,
                       const int64_t* time_us) {
  return c::With(client, [&](c::Client& self) {
    const auto given = c::ReadOptional(info, "info");
    self.publisher().Spawn(
        id,
        {c::TextOr(given.name), c::Texts(given.tags, given.tag_count, "one of info.tags"),
         given.radius, given.has_weight ? given.weight : 1, PointIf(given.has_box, given.box),
         given.height != 0 ? std::optional(given.height) : std::nullopt, given.origin_share,
         given.eye_height != 0 ? std::optional(given.eye_height) : std::nullopt},
        c::TimeIf(time_us));
    return true;
  });
}

bool camdirector_despawn(camdirector_client* client, uint64_t id, const int64_t* last_present_us) {
  return c::With(client, [&](c::Client& self) {
    self.publisher().Despawn(id, c::TimeIf(last_present_us));
    return true;
  });
}

bool camdirector_snapshot(camdirector_client* client, int64_t time_us,
                          const camdirector_transform* transforms, size_t count,
                          const int64_t* complete_through_us) {
  return c::With(client, [&](c::Client& self) {
    self.publisher().Snapshot(sdk::GameTime(time_us), TransformsOf(transforms, count),
                              c::TimeIf(complete_through_us));
    return true;
  });
}

bool camdirector_send_event(camdirector_client* client, const camdirector_event* event) {
  return c::With(client, [&](c::Client& self) {
    const auto given = c::Read(event, "event");
    self.publisher().Send({sdk::GameTime(given.time_us), c::RequiredText(given.kind, "event.kind"),
                           given.subject, given.object, given.importance,
                           PointIf(given.has_position, given.position)});
    return true;
  });
}

bool camdirector_send_game_data(camdirector_client* client, int64_t time_us, const void* data,
                                size_t bytes, bool key) {
  return c::With(client, [&](c::Client& self) {
    sdk::Publisher& publisher = self.publisher();
    try {
      publisher.SendGameData(sdk::GameTime(time_us),
                             c::Items(static_cast<const std::byte*>(data), bytes, "data"), key);
    } catch (...) {
      publisher.BreakGameData();  // so that no watcher takes the next delta to follow on
      throw;
    }
    return true;
  });
}

camdirector_request camdirector_set_level(camdirector_client* client,
                                          const camdirector_vec3* vertices, size_t vertex_count,
                                          const uint32_t* triangles, size_t triangle_count) {
  return camdirector_set_level_with_details(client, vertices, vertex_count, triangles,
                                            triangle_count, nullptr);
}

camdirector_request camdirector_set_level_with_details(
    camdirector_client* client, const camdirector_vec3* vertices, size_t vertex_count,
    const uint32_t* triangles, size_t triangle_count, const camdirector_level_details* details) {
  return c::With(client, [&](c::Client& self) {
    const auto given = c::ReadOptional(details, "details");
    sdk::LevelDetails more{
        .keep_in = VolumesOf(given.keep_in, given.keep_in_count, "details.keep_in"),
        .keep_out = VolumesOf(given.keep_out, given.keep_out_count, "details.keep_out")};
    for (size_t i = 0; given.blocks != nullptr && i < triangle_count; ++i)
      more.blocks.push_back(static_cast<sdk::Blocks>(given.blocks[i]));
    std::vector<sdk::Vec3> points;
    points.reserve(vertex_count);
    for (const camdirector_vec3& vertex : c::Items(vertices, vertex_count, "vertices"))
      points.push_back(c::FromC(vertex));
    return self.publisher().SetLevelWithDetails(
        points, c::Items(triangles, 3 * triangle_count, "triangles"), more);
  });
}

camdirector_request camdirector_start_epoch(camdirector_client* client, const char* label) {
  return c::With(client, [&](c::Client& self) {
    return label != nullptr ? self.publisher().StartEpochWithLabel(label)
                            : self.publisher().StartEpoch();
  });
}

camdirector_request camdirector_set_config(camdirector_client* client, const char* toml,
                                           const int64_t* time_us) {
  return c::With(client, [&](c::Client& self) {
    const std::string config = c::RequiredText(toml, "toml");
    return time_us != nullptr ? self.publisher().SetConfigAt(sdk::GameTime(*time_us), config)
                              : self.publisher().SetConfig(config);
  });
}

camdirector_request camdirector_shift_origin(camdirector_client* client, int64_t time_us,
                                             const camdirector_vec3* offset) {
  return c::With(client, [&](c::Client& self) {
    return self.publisher().ShiftOrigin(sdk::GameTime(time_us),
                                        c::FromC(c::Required(offset, "offset")));
  });
}

camdirector_request camdirector_pause(camdirector_client* client) {
  return c::With(client, [&](c::Client& self) { return self.publisher().Pause(); });
}

camdirector_request camdirector_resume(camdirector_client* client, const int64_t* time_us) {
  return c::With(client,
                 [&](c::Client& self) { return self.publisher().Resume(c::TimeIf(time_us)); });
}

camdirector_request camdirector_end(camdirector_client* client) {
  return c::With(client, [&](c::Client& self) { return self.publisher().End(); });
}
