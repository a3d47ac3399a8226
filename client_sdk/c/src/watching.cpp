// A watcher's requests, and what a poll brings besides frames.
#include "client.h"

namespace c = camdirector::c;
namespace sdk = camdirector::client;

camdirector_request camdirector_subscribe(camdirector_client* client, const char* feed,
                                          const camdirector_extras* extras) {
  return c::With(client, [&](c::Client& self) {
    const auto given = c::ReadOptional(extras, "extras");
    return self.spectator().Subscribe(c::RequiredText(feed, "feed"), {.entities = given.entities,
                                                                      .events = given.events,
                                                                      .plan = given.plan,
                                                                      .level = given.level,
                                                                      .max_rate = given.max_rate,
                                                                      .batch = given.batch,
                                                                      .game_data = given.game_data,
                                                                      .packed = given.packed != 0});
  });
}

camdirector_request camdirector_unsubscribe(camdirector_client* client, const char* feed) {
  return c::With(client, [&](c::Client& self) {
    return self.spectator().Unsubscribe(c::RequiredText(feed, "feed"));
  });
}

bool camdirector_pause_playback(camdirector_client* client, bool paused) {
  return c::With(client, [&](c::Client& self) {
    self.spectator().PausePlayback(paused);
    return true;
  });
}

bool camdirector_play_from(camdirector_client* client, double seconds_ago) {
  return c::With(client, [&](c::Client& self) {
    self.spectator().PlayFrom(seconds_ago);
    return true;
  });
}

bool camdirector_next_event(camdirector_client* client, camdirector_event* event) {
  return c::With(client, [&](c::Client& self) {
    const sdk::Event* next = self.events.Next();
    return next != nullptr && c::Write({.time_us = next->time.count(),
                                        .kind = next->kind.c_str(),
                                        .subject = next->subject,
                                        .object = next->object,
                                        .importance = next->importance,
                                        .has_position = next->position.has_value(),
                                        .position = c::ToC(next->position.value_or(sdk::Vec3()))},
                                       event, "event");
  });
}

bool camdirector_get_session_info(camdirector_client* client, camdirector_session_info* info) {
  return c::With(client, [&](c::Client& self) {
    const std::optional<sdk::SessionInfo>& told = self.spectator().info();
    return told &&
           c::Write({.tick_rate = told->tick_rate,
                     .delay = told->delay,
                     .cameras = self.feed_names.data(),
                     .camera_count = told->cameras.size(),
                     .outputs = self.feed_names.data() + told->cameras.size(),
                     .output_count = told->outputs.size(),
                     .insets = self.feed_names.data() + told->cameras.size() + told->outputs.size(),
                     .inset_count = told->insets.size()},
                    info, "info");
  });
}

bool camdirector_get_level(camdirector_client* client, camdirector_level* level) {
  return c::With(client, [&](c::Client& self) {
    return self.level && c::Write({.version = self.level_version,
                                   .place = c::ToC(self.level->place),
                                   .corners = self.level->corners.data(),
                                   .triangle_count = self.level->corners.size() / 9},
                                  level, "level");
  });
}

camdirector_request camdirector_open_camera(camdirector_client* client, const char* name,
                                            const char* toml, const char* copy_of) {
  return c::With(client, [&](c::Client& self) {
    return self.spectator().OpenCamera(c::RequiredText(name, "name"), c::TextOr(toml),
                                       c::TextOr(copy_of));
  });
}

camdirector_request camdirector_close_camera(camdirector_client* client, const char* name) {
  return c::With(client, [&](c::Client& self) {
    return self.spectator().CloseCamera(c::RequiredText(name, "name"));
  });
}

bool camdirector_steer(camdirector_client* client, const char* camera,
                       const camdirector_steering* steering) {
  return c::With(client, [&](c::Client& self) {
    const auto s = c::Read(steering, "steering");
    self.spectator().Steer(c::RequiredText(camera, "camera"),
                           {s.look_x, s.look_y, s.move_x, s.move_y, s.move_z, s.zoom, s.turn_yaw,
                            s.turn_pitch, s.has_yaw ? std::optional(s.yaw) : std::nullopt,
                            s.has_pitch ? std::optional(s.pitch) : std::nullopt});
    return true;
  });
}
