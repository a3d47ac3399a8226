#pragma once

#include <condition_variable>
#include <mutex>

#include "backlog.h"
#include "camdirector/connection.h"
#include "transport.h"

namespace camdirector::client {

struct Received {
  v1::ServerMessage message;
  std::chrono::steady_clock::time_point time;
};

/// The state that a client's thread and the I/O thread share.
class Link : public std::enable_shared_from_this<Link> {
 public:
  Link(Options options, IoThread& io) : options_(std::move(options)), io_(io) {}

  // For the client's thread.

  /// `hello` has the role and what goes with it.
  void Start(v1::Hello hello);
  void Close();
  RequestId Send(v1::ClientMessage message);
  void BreakGameData();
  /// Answers a request with an error, and sends nothing.
  RequestId Refuse(const std::string& reason);
  /// On a stream, it gives an error reply instead.
  void ControlPlayback(const std::function<void(Playback&)>& control);
  std::vector<Received> TakeReceived();
  LinkStatus status() const;
  bool Flush(std::chrono::milliseconds timeout);

  // For the I/O thread.

  const Options& options() const { return options_; }

  v1::Role role() const { return hello_.role(); }

  /// Asks the user's callback, which may throw.
  std::string Token();

  /// The first bytes of a connection.
  std::string Greeting();
  std::string TakeUnsent();
  std::vector<v1::ClientMessage> TakeUnsentMessages();
  std::string Ping();
  void OnMessage(v1::ServerMessage message);

  /// False while the client is not polling; reading then stops, and the server skips frames.
  bool HasRoom();

  /// `reason` counts unless the server gave one. Returns whether to try again.
  bool OnDisconnected(const std::string& reason, bool worth_retrying);

 private:
  bool Streams() const;
  bool IsFinal() const;
  RequestId DeliverRefusal(const std::string& reason);
  void Deliver(v1::ServerMessage message);
  void OnClose(const v1::Close& close);
  void Finish(LinkState state, const std::string& reason);

  const Options options_;
  IoThread& io_;
  v1::Hello hello_;
  std::shared_ptr<Transport> transport_;  // it holds this link too, until `Close`

  std::mutex token_mutex_;  // the token callback never runs once `Close` has returned
  bool closed_ = false;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Backlog> backlog_;
  std::vector<Received> received_;
  LinkStatus status_;
  std::optional<std::chrono::steady_clock::time_point> pinged_;  // and not yet answered
  bool server_gave_reason_ = false;
  bool wants_room_ = false;
};

}  // namespace camdirector::client
