#pragma once

#include <functional>

#include "camdirector/v1/api.pb.h"
#include "host/clients/client.h"
#include "host/common/host_options.h"
#include "host/common/usage.h"
#include "host/segments/segment_peers.h"

namespace camdirector {

// The interfaces behind which a single server and a cluster differ. `Registry` gets each `Room`
// from a `Hosting`, and `RoomRunner` calls it.

struct Unfinished;

/// Called when a client's messages have been taken, so that its connection may read more.
using Taken = std::function<void()>;

/// Called with a session's status as a role may see it, or with null if there is no session for it.
/// `trouble` is set if the server could not find out.
using Told = std::function<void(v1::SessionStatus*, const std::optional<Refusal>& trouble)>;

/// All that this process has under one session name. It lives on one thread, and its caller
/// supplies the time. `RoomRunner` makes the calls.
class Room {
 public:
  virtual ~Room() = default;

  virtual void Join(const std::shared_ptr<Client>& client, v1::Hello hello, WallTime now) = 0;
  virtual void Receive(Client& client, std::vector<v1::ClientMessage> messages, Taken taken,
                       WallTime now) = 0;
  virtual void Leave(const Client* client, WallTime now) = 0;
  virtual void Describe(v1::Role role, Told told, WallTime now) = 0;

  /// The same, with the status's `past`, which is too large to gather unasked.
  virtual void Recall(v1::Role role, Told told, WallTime now) {
    Describe(role, std::move(told), now);
  }

  /// Goes on with a session that this server left when it last stopped. It is the first call.
  virtual void TakeUp(const Unfinished& /*unfinished*/, WallTime /*now*/) {}

  /// In a cluster: looks for the session's owner, and stands ready to take its place. With
  /// `is_new`, a full node has a publisher for it.
  virtual void Adopt(bool /*is_new*/, WallTime /*now*/) {}

  /// Called after every other call. Airs what is due, and returns when to call again if nothing
  /// else happens first. A room that nobody holds is dropped once this returns `kNever`.
  virtual WallTime Run(WallTime now) = 0;

  /// Sends everyone away, and runs no session any more.
  virtual void Clear(const Refusal& reason) = 0;

  /// How many ticks of its session the last `Run` ran.
  virtual int ticks_run() const = 0;
};

/// Runs work on a room's thread, followed by `Run`, unless the room is gone. Any thread may call
/// it.
using PostToRoom = std::function<void(std::function<void()>)>;

/// Makes the rooms for `Registry`. This base class serves a single server, and a cluster overrides
/// it. Any thread may call it.
class Hosting {
 public:
  using Names = std::function<void(const std::vector<std::string>&)>;

  virtual ~Hosting() = default;

  virtual std::unique_ptr<Room> NewRoom(const std::string& name, const HostOptions& options,
                                        Usage& usage, PostToRoom post);

  /// Calls back, on any thread, with the sessions that other servers may have.
  virtual void ListElsewhere(Names listed) { listed({}); }

  /// Why the server cannot take new clients, or empty if it can.
  virtual std::string Trouble() const { return ""; }

  /// Finishes the work that the cleared rooms began. Nothing is posted to a room afterwards.
  virtual void Stop() {}

  virtual SegmentPeers& segment_peers() { return no_peers_; }

 private:
  SegmentPeers no_peers_;
};

}  // namespace camdirector
