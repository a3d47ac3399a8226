#include "host/senders/joining.h"

#include "host/clients/toml_forms.h"
#include "session/config.h"
#include "session/encode.h"
#include "session/keyframe.h"

namespace camdirector {
namespace {

v1::SessionConfig ConfigFor(const v1::Hello& hello, const HostOptions& options) {
  return hello.has_config() ? ConfigOf(hello.config(), options.limits) : options.default_config;
}

double SpeedOf(const v1::Hello& hello, const Limits& limits) {
  const double speed = hello.has_speed() ? hello.speed() : 1;
  if (limits.min_public_delay > 0 && (speed > 1 || hello.unpaced())) {
    throw Refusal(v1::CODE_FORBIDDEN,
                  "a session faster than real time would undercut --min-public-delay");
  }
  if (speed >= 0.01 && speed <= 1000) return hello.unpaced() ? 0 : speed;
  throw Refusal(v1::CODE_INVALID, "speed is {}; it must be from 0.01 to 1000", speed);
}

Axes AxesFor(v1::Axes asked, const v1::SessionConfig& config) {
  return AxesOf(asked != v1::AXES_UNSPECIFIED ? asked : config.axes());
}

/// Applies the config in a publisher's hello to a running session, or warns why it cannot. A game
/// that was restarted with an edited config expects the edit to show.
void OfferConfig(SenderId id, const v1::SessionConfig& config, WallTime now,
                 Participants& participants, LiveSession& live) {
  if (config.SerializeAsString() == live.session().cameras().ConfigInForce().SerializeAsString())
    return;
  try {
    if (std::ranges::any_of(participants.all(), [&](const Participant& other) {
          return other.id != id && other.role == v1::ROLE_PUBLISHER && other.client;
        }))
      throw Refusal(v1::CODE_INVALID, "another publisher is connected; send set_config to insist");
    v1::ClientMessage message;
    *message.mutable_set_config()->mutable_config() = config;
    live.Receive(id, std::move(message), /*own_clock=*/false, now);
  } catch (const Refusal& refusal) {
    participants.Tell(
        {id, WarningMessage(fmt::format("the session keeps its config: {}", refusal.what()))});
  }
}

/// Gives a participant its new connection. Returns true if the same run of the sender is resuming,
/// and so keeps its sequence numbers and clock.
bool Reconnect(Participant& sender, const std::shared_ptr<Client>& client, const v1::Hello& hello) {
  if (sender.client)
    sender.client->Close({v1::CODE_REPLACED, "a newer connection has the same name"});
  const bool resumed = hello.instance() != 0 && sender.instance == hello.instance();
  if (!resumed)
    sender = {
        .id = sender.id, .role = hello.role(), .name = hello.name(), .instance = hello.instance()};
  if (!resumed && hello.own_clock()) sender.own_clock.emplace();
  sender.client = client;
  sender.attempt = hello.attempt();
  sender.expires = kNever;
  return resumed;
}

}  // namespace

std::unique_ptr<LiveSession> StartSession(const std::string& name, const v1::Hello& hello,
                                          const HostOptions& options, Usage& usage) {
  return std::make_unique<LiveSession>(name, ConfigFor(hello, options),
                                       SpeedOf(hello, options.limits), Numbering(), options, usage);
}

bool JoinSender(const std::shared_ptr<Client>& client, const v1::Hello& hello, WallTime now,
                Participants& participants, LiveSession& live, const HostOptions& options) {
  const Session& session = live.session();
  const bool is_publisher = hello.role() == v1::ROLE_PUBLISHER;
  const bool opens = is_publisher && (live.NewSenderId() == 1 || session.ended());
  const v1::SessionConfig config = is_publisher ? ConfigFor(hello, options) : v1::SessionConfig();
  Participant* known = participants.FindReturning(hello);
  // A hello that its sender has given up on may come late, as from a node that was frozen.
  if (known != nullptr && known->instance == hello.instance() && hello.attempt() < known->attempt)
    throw Refusal(v1::CODE_REPLACED, "a newer connection has the same name");
  const SenderId id = known != nullptr ? known->id : live.NewSenderId();
  const Axes axes = AxesFor(hello.axes(), opens ? config : *session.ConfigOfNewestEpoch());

  v1::LogEntry entry = JoinEntry(id, hello.role(), axes, hello.flags_teleports());
  if (is_publisher) entry.mutable_join()->set_speed(SpeedOf(hello, options.limits));
  if (opens) {
    live.admission().history().AdmitConfig(config);
    *entry.mutable_join()->mutable_config() = config;
    participants.NoteActivity();
  }
  live.Log(entry);
  if (opens && options.default_level)
    live.Log(MessageEntry(id, LevelMessage(*options.default_level, axes)));

  Participant& sender = known != nullptr ? *known : participants.Add({.id = id});
  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_version(kProtocolVersion);
  welcome.set_axes(static_cast<v1::Axes>(axes));
  welcome.set_resumed(Reconnect(sender, client, hello));
  welcome.set_acknowledged(sender.sequence);
  client->Queue(message);
  if (!welcome.resumed()) live.BreakGameData(id);
  if (is_publisher && hello.has_config() && !opens && !welcome.resumed())
    OfferConfig(id, config, now, participants, live);
  return known != nullptr;
}

void JoinOperators(Participants& participants, LiveSession& live) {
  for (Participant& one : participants.all()) {
    if (one.id != 0) continue;
    one.id = live.NewSenderId();
    live.Log(JoinEntry(one.id, one.role, AxesFor(one.axes, *live.session().ConfigOfNewestEpoch()),
                       /*flags_teleports=*/false));
  }
}

}  // namespace camdirector
