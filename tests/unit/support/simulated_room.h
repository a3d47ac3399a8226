#pragma once

#include "host/rooms/local_room.h"
#include "support/messages.h"

namespace camdirector {

/// A connection with no socket, which notes when each message came.
class SimulatedClient : public Client {
 public:
  struct Heard {
    double at;  // s of simulated real time
    v1::ServerMessage message;
  };

  void Read(double now);

  std::vector<Heard> All(v1::ServerMessage::BodyCase kind) const;
  std::vector<Heard> Frames() const { return All(v1::ServerMessage::kFrame); }
  std::vector<Heard> LiveFrames() const;
  v1::Frame last_frame() const { return Frames().back().message.frame(); }

  /// Changes of shot number among the frames.
  int Cuts() const;

  /// The text of every error, one to a line.
  std::string Errors() const;
  std::string Warnings() const;

  std::vector<Heard> heard;
  bool reading = true;
  int writes = 0;  // that a socket would have had

 private:
  void Wake() override { ++writes; }
  void OnClosing(const Refusal& /*reason*/) override {}
};

using ClientPtr = std::shared_ptr<SimulatedClient>;

/// A room on a simulated clock, so that minutes of delay take no real time.
class SimulatedRoom {
 public:
  /// Rooms that share a `usage` stand for the sessions of one server.
  explicit SimulatedRoom(HostOptions options = {}, Usage* usage = nullptr);

  ClientPtr Join(const std::string& hello);

  /// A publisher named "game" that has spawned entity 1, with the tag `hero`.
  ClientPtr Publisher(const std::string& toml, const std::string& more_hello = "");

  /// A watcher that has subscribed to `main`.
  ClientPtr Watcher(const std::string& role = "ROLE_SPECTATOR", const std::string& extras = "");

  void Send(const ClientPtr& client, const v1::ClientMessage& message);
  void Send(const ClientPtr& client, const std::string& text) { Send(client, Message(text)); }
  void Leave(const ClientPtr& client);

  void Wait(double seconds) { WaitUntil(now_ + seconds); }
  void WaitUntil(double time);

  /// Lets time pass without running the room, as when the server's process is stopped.
  void Stall(double seconds) { now_ += seconds; }

  /// Streams entity 1 at x = 10 t, at 20 Hz and in real time, from one game time to before another.
  void Stream(const ClientPtr& publisher, double from, double to);

  double now() const { return now_; }

 private:
  WallTime Wall() const { return After(WallTime{}, Seconds(1000 + now_)); }
  void Run();

  HostOptions options_;
  Usage own_usage_;
  LocalRoom room_;
  std::vector<ClientPtr> clients_;
  double now_ = 0;
  WallTime wake_ = kNever;
};

}  // namespace camdirector
