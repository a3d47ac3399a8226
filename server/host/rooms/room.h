#pragma once

#include "host/common/wall_time.h"
#include "host/rooms/session_handle.h"

namespace camdirector {

/// All that this process has under one session name. It lives on one thread, and its caller
/// supplies the time. The calls are those of `SessionHandle`.
class Room {
 public:
  virtual ~Room() = default;

  virtual void Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now) = 0;
  virtual void Receive(Client& client, std::vector<v1::ClientMessage> messages, Taken taken,
                       WallTime now) = 0;
  virtual void Leave(const Client* client, WallTime now) = 0;
  virtual void Describe(v1::Role role, Told told, WallTime now) = 0;

  /// Follows every other call. Airs what is due, and returns when to call again if nothing else
  /// happens first. A room that nobody holds is dropped once that is never.
  virtual WallTime Run(WallTime now) = 0;

  /// Sends everyone away, and runs no session any more.
  virtual void Clear(const Refusal& reason) = 0;

  /// How many ticks of its session the last `Run` ran.
  virtual int ticks_run() const = 0;
};

/// Runs work on a room's thread, followed by `Run`, unless the room is gone. Any thread may call
/// it.
using PostToRoom = std::function<void(std::function<void()>)>;

/// The seam between one server and a cluster: where sessions live. Any thread may call it.
class Hosting {
 public:
  using Names = std::function<void(const std::vector<std::string>&)>;

  virtual ~Hosting() = default;

  virtual std::unique_ptr<Room> NewRoom(const std::string& name, PostToRoom post) = 0;

  /// Calls back, on any thread, with the sessions that other servers may have.
  virtual void ListElsewhere(Names listed) = 0;

  /// Empty if it can take new clients.
  virtual std::string Trouble() const = 0;

  /// Finishes what the cleared rooms have begun, and posts to none any more.
  virtual void Stop() = 0;
};

}  // namespace camdirector
