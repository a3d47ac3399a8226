// The calls that any client has.
#include "client.h"

namespace c = camdirector::c;
namespace sdk = camdirector::client;

// The header's constants are the C++ SDK's, in the same order.
static_assert(CAMDIRECTOR_AXES_BLENDER == static_cast<int>(sdk::Axes::kBlender));
static_assert(CAMDIRECTOR_LINK_FAILED == static_cast<int>(sdk::LinkState::kFailed));
static_assert(CAMDIRECTOR_CODE_TOO_LATE == static_cast<int>(sdk::Code::kTooLate));
static_assert(CAMDIRECTOR_REPLY_WARNING == static_cast<int>(sdk::Reply::Kind::kWarning));

namespace camdirector::c {

Client::Client(const camdirector_options& options) : token(TextOr(options.token)) {
  const client::Options connecting{
      .server = TextOr(options.server, client::Options().server.c_str()),
      .session = RequiredText(options.session, "options.session"),
      .axes = static_cast<client::Axes>(
          Constant(options.axes, CAMDIRECTOR_AXES_BLENDER, "options.axes")),
      .token =
          [this] {
            const std::lock_guard lock(token_mutex);
            return token;
          },
      .ca_file = TextOr(options.ca_file),
      .io = SharedIoThread(),
      .segments = TextOr(options.segments)};
  using Role = client::Spectator::Role;
  const int32_t role = Constant(options.role, CAMDIRECTOR_ROLE_PEER, "options.role");
  if (role == CAMDIRECTOR_ROLE_OPERATOR) {
    sdk.emplace<client::Operator>(connecting);
  } else if (role == CAMDIRECTOR_ROLE_SPECTATOR || role == CAMDIRECTOR_ROLE_CREW) {
    sdk.emplace<client::Spectator>(connecting,
                                   role == CAMDIRECTOR_ROLE_CREW ? Role::kCrew : Role::kSpectator);
  } else {
    sdk.emplace<client::Publisher>(
        connecting, client::PublisherOptions{.name = TextOr(options.name),
                                             .config = TextOr(options.config),
                                             .peer = role == CAMDIRECTOR_ROLE_PEER,
                                             .own_clock = options.own_clock,
                                             .flags_teleports = options.flags_teleports,
                                             .speed = options.speed != 0 ? options.speed : 1,
                                             .unpaced = options.unpaced});
  }
}

client::Publisher& Client::publisher() {
  if (auto* publisher = std::get_if<client::Publisher>(&sdk)) return *publisher;
  throw std::invalid_argument("this call is for a publisher or peer; see options.role");
}

client::Spectator& Client::spectator() {
  if (auto* spectator = std::get_if<client::Spectator>(&sdk)) return *spectator;
  if (!publishes()) return desk();
  throw std::invalid_argument("this call is for a spectator, crew or operator; see options.role");
}

client::Operator& Client::desk() {
  if (auto* desk = std::get_if<client::Operator>(&sdk)) return *desk;
  throw std::invalid_argument("this call is for an operator; see options.role");
}

client::Connection& Client::connection() {
  if (publishes()) return publisher();
  return spectator();
}

namespace {

void PollFeeds(Client& self) {
  client::Updates updates = self.spectator().Poll();
  self.replies = {std::move(updates.replies)};
  self.frames = {std::move(updates.frames)};
  self.events = {std::move(updates.events)};
  self.planned_shots = {};
  for (const client::Plan& plan : updates.plans) {
    uint32_t index = 0;
    for (const client::PlannedShot& shot : plan.shots)
      self.planned_shots.items.push_back({plan.feed, index++, plan.overruled, shot});
  }
  if (std::exchange(self.level, self.spectator().level()) != self.spectator().level())
    ++self.level_version;
  self.feed_names.clear();
  if (const auto& info = self.spectator().info()) {
    for (const std::string& name : info->cameras) self.feed_names.push_back(name.c_str());
    for (const std::string& name : info->outputs) self.feed_names.push_back(name.c_str());
    for (const std::string& name : info->insets) self.feed_names.push_back(name.c_str());
  }
}

}  // namespace
}  // namespace camdirector::c

camdirector_client* camdirector_open(const camdirector_options* options) {
  return c::Guard([&] { return new camdirector_client(c::Read(options, "options")); });
}

void camdirector_close(camdirector_client* client) {
  if (!c::ProcessIsEnding()) delete client;
}

bool camdirector_set_token(camdirector_client* client, const char* token) {
  return c::With(client, [&](c::Client& self) {
    const std::lock_guard lock(self.token_mutex);
    self.token = c::TextOr(token);
    return true;
  });
}

bool camdirector_flush(camdirector_client* client, int32_t timeout_ms) {
  return c::With(client, [&](c::Client& self) {
    return self.connection().Flush(std::chrono::milliseconds(timeout_ms));
  });
}

bool camdirector_get_status(camdirector_client* client, camdirector_status* status) {
  return c::With(client, [&](c::Client& self) {
    const sdk::LinkStatus& now = self.status = self.connection().status();
    const auto offset = self.publishes() ? self.publisher().clock_offset() : std::nullopt;
    return c::Write(
        {.link = static_cast<int32_t>(now.state),
         .code = static_cast<int32_t>(now.code),
         .reason = now.reason.c_str(),
         .axes = static_cast<int32_t>(now.axes),
         .has_clock_offset = offset.has_value(),
         .clock_offset_us = offset ? offset->count() : 0,
         .round_trip =
             now.round_trip ? std::chrono::duration<double>(*now.round_trip).count() : -1},
        status, "status");
  });
}

bool camdirector_poll(camdirector_client* client) {
  return c::With(client, [&](c::Client& self) {
    if (self.publishes()) {
      self.replies = {self.publisher().Poll()};
    } else {
      c::PollFeeds(self);
    }
    return true;
  });
}

bool camdirector_next_reply(camdirector_client* client, camdirector_reply* reply) {
  return c::With(client, [&](c::Client& self) {
    const sdk::Reply* next = self.replies.Next();
    return next != nullptr && c::Write({.kind = static_cast<int32_t>(next->kind),
                                        .code = static_cast<int32_t>(next->code),
                                        .request = next->request,
                                        .tick = next->tick,
                                        .message = next->message.c_str(),
                                        .key = next->key.c_str()},
                                       reply, "reply");
  });
}

camdirector_request camdirector_put_camera(camdirector_client* client, const char* toml) {
  return c::With(client, [&](c::Client& self) {
    const std::string keys = c::RequiredText(toml, "toml");
    return self.publishes() ? self.publisher().PutCamera(keys) : self.desk().PutCamera(keys);
  });
}

camdirector_request camdirector_remove_camera(camdirector_client* client, const char* camera) {
  return c::With(client, [&](c::Client& self) {
    const std::string name = c::RequiredText(camera, "camera");
    return self.publishes() ? self.publisher().RemoveCamera(name) : self.desk().RemoveCamera(name);
  });
}

camdirector_request camdirector_retarget(camdirector_client* client, const char* camera,
                                         const camdirector_targets* targets) {
  return c::With(client, [&](c::Client& self) {
    const std::string name = c::RequiredText(camera, "camera");
    return self.publishes() ? self.publisher().Retarget(name, c::TargetsOf(targets))
                            : self.spectator().Retarget(name, c::TargetsOf(targets));
  });
}

camdirector_request camdirector_snap(camdirector_client* client, const char* camera) {
  return c::With(client, [&](c::Client& self) {
    return self.publishes() ? self.publisher().Snap(c::TextOr(camera))
                            : self.spectator().Snap(c::TextOr(camera));
  });
}
