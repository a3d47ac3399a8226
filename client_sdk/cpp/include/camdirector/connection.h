#pragma once

#include <functional>
#include <memory>

#include "camdirector/types.h"

namespace camdirector::client {

class Link;

/// A background thread for sockets. Any number of clients can share one.
class IoThread {
 public:
  IoThread();
  ~IoThread();

 private:
  friend class Transport;
  struct Runner;
  std::unique_ptr<Runner> runner_;
};

struct Options {
  std::string server = "127.0.0.1:7710";  // HOST:PORT, or tls://HOST:PORT
  std::string session;                    // [A-Za-z0-9_-]{1,64}
  Axes axes = Axes::kSession;
  /// Asked at each connect and reconnect, on the I/O thread.
  std::function<std::string()> token;
  std::string ca_file;           // for TLS: certificates to trust, in PEM; empty for the system's
  std::shared_ptr<IoThread> io;  // null for a thread of its own
  /// For a spectator: reads segments from this http:// or https:// address, in place of `server`.
  std::string segments;
};

enum class LinkState : uint8_t {
  kConnecting,
  kConnected,
  kReconnecting,
  kEnded,   // the session ended; final
  kFailed,  // the server refused this client; final
};

/// Why the server refused or closed. The protocol's page explains each.
enum class Code : uint8_t {
  kNone,
  kMalformed,
  kInvalid,
  kNotFound,
  kForbidden,
  kLimit,
  kWrongVersion,
  kNoSession,
  kSessionEnded,
  kReplaced,
  kTooSlow,
  kTimedOut,
  kShuttingDown,
  kInternal,
  kUnauthorized,
  kBusy,
  kConflict,
  kTooLate,
};

struct LinkStatus {
  LinkState state = LinkState::kConnecting;
  std::string reason;                                   // why it is not connected, for people
  Axes axes = Axes::kSession;                           // in force, once the server has said
  Code code = Code::kNone;                              // if that reason is the server's
  std::optional<std::chrono::microseconds> round_trip;  // of the last ping, while connected
};

/// Identifies a command in its `Reply`.
using RequestId = uint64_t;

struct Reply {
  enum class Kind : uint8_t { kDone, kError, kWarning };

  Kind kind = Kind::kDone;
  RequestId request = 0;    // 0 if it answers no one command
  uint64_t tick = 0;        // if done: the first tick that the command affects
  std::string message;      // otherwise: the cause and the remedy
  Code code = Code::kNone;  // if the server refused
  std::string key;          // if one setting is to blame, such as "camera.chase.distance"
};

/// What every client has. It connects in the background, and reconnects with back-off and restores
/// its state until it ends or fails. No call but `Flush` blocks. Use one object from one thread.
class Connection {
 public:
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Once this is final, one more `Poll` returns all that is left.
  LinkStatus status() const;

  /// Waits until the server has everything sent so far. False if it has not by then.
  bool Flush(std::chrono::milliseconds timeout);

 protected:
  explicit Connection(const Options& options);

  /// Closes at once; `Flush` first to be sure of delivery.
  ~Connection();

  Link& link() const { return *link_; }

 private:
  std::shared_ptr<IoThread> io_;
  std::shared_ptr<Link> link_;
};

}  // namespace camdirector::client
