#include "support/simulated_room.h"

#include "session/config.h"

namespace camdirector {

void SimulatedClient::Read(double now) {
  std::vector<Bytes> batch;
  while (reading) {
    outbox().Take(batch);
    if (batch.empty()) break;
    for (const Bytes& bytes : batch) {
      ASSERT_TRUE(heard.emplace_back(Heard{now}).message.ParseFromString(bytes->substr(4)));
    }
  }
}

std::vector<SimulatedClient::Heard> SimulatedClient::All(v1::ServerMessage::BodyCase kind) const {
  std::vector<Heard> found;
  std::ranges::copy_if(heard, std::back_inserter(found),
                       [&](const Heard& item) { return item.message.body_case() == kind; });
  return found;
}

std::vector<SimulatedClient::Heard> SimulatedClient::LiveFrames() const {
  std::vector<Heard> frames = Frames();
  std::erase_if(frames, [](const Heard& item) {
    return item.message.frame().state() != v1::FRAME_STATE_LIVE;
  });
  return frames;
}

int SimulatedClient::Cuts() const {
  const std::vector<Heard> frames = Frames();
  int cuts = 0;
  for (size_t i = 1; i < frames.size(); ++i) {
    cuts += frames[i].message.frame().shot() != frames[i - 1].message.frame().shot() ? 1 : 0;
  }
  return cuts;
}

std::string SimulatedClient::Errors() const {
  std::string text;
  for (const Heard& item : All(v1::ServerMessage::kError)) {
    text += item.message.error().message() + "\n";
  }
  return text;
}

std::string SimulatedClient::Warnings() const {
  std::string text;
  for (const Heard& item : All(v1::ServerMessage::kWarning))
    text += item.message.warning().message() + "\n";
  return text;
}

SimulatedRoom::SimulatedRoom(HostOptions options, Usage* usage)
    : options_(std::move(options)),
      room_("test", options_, usage != nullptr ? *usage : own_usage_) {
  options_.default_config = CompleteConfig({}, options_.limits);
}

ClientPtr SimulatedRoom::Join(const std::string& hello) {
  const ClientPtr client = clients_.emplace_back(std::make_shared<SimulatedClient>());
  room_.Join(client, Message("hello {" + hello + "}").hello(), Wall());
  Run();
  return client;
}

ClientPtr SimulatedRoom::Publisher(const std::string& toml, const std::string& more_hello) {
  const ClientPtr client = Join(fmt::format(
      "role: ROLE_PUBLISHER name: 'game' config {{ toml: {:?} }} {}", toml, more_hello));
  Send(client, "spawn { id: 1 name: 'hero1' tags: 'hero' }");
  return client;
}

ClientPtr SimulatedRoom::Watcher(const std::string& role, const std::string& extras) {
  const ClientPtr client = Join("role: " + role);
  Send(client, "subscribe { feed: 'main' " + extras + "}");
  return client;
}

void SimulatedRoom::Send(const ClientPtr& client, const v1::ClientMessage& message) {
  room_.Receive(*client, {message}, [] {}, Wall());
  Run();
}

void SimulatedRoom::Leave(const ClientPtr& client) {
  room_.Leave(client.get(), Wall());
  Run();
}

void SimulatedRoom::WaitUntil(double time) {
  while (wake_ != kNever) {
    const double wake = Seconds(wake_.time_since_epoch()).count() - 1000 + 1e-8;
    if (wake > time) break;
    now_ = std::max(now_, wake);
    Run();
  }
  now_ = std::max(now_, time);
}

void SimulatedRoom::Stream(const ClientPtr& publisher, double from, double to) {
  for (int i = 0; from + i * 0.05 < to - 1e-6; ++i) {
    const double time = from + i * 0.05;
    Send(publisher, SnapshotMessage(time, {{1, At(10 * time, 0, 0)}}));
    Wait(0.05);
  }
}

void SimulatedRoom::Run() {
  wake_ = room_.Run(Wall());
  for (const ClientPtr& client : clients_) client->Read(now_);
}

}  // namespace camdirector
