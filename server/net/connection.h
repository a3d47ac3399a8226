#pragma once

#include <boost/asio/steady_timer.hpp>
#include <variant>

#include "net/rate_limiter.h"
#include "net/server_context.h"
#include "net/stream.h"

namespace camdirector {

/// The protocol on one socket: hello, deadlines, one read and one write in flight, and an orderly
/// close. `ServeTcp` and `ServeWeb` each derive a framing from it. It lives on its socket's thread.
class Connection : public Client, public std::enable_shared_from_this<Connection> {
 public:
  void Start();

  /// Closes it promptly because the server is stopping. Any thread may call it.
  void Stop();

  // Only its `WriteQueue` calls these three.

  /// Returns the next bytes from the outbox, which `scratch` holds, and counts their `poses`.
  /// Unless they are empty, `EndWrite` must follow before the thread does other work.
  std::string_view BeginWrite(WriteQueue::Scratch& scratch, size_t& poses);

  /// `sent` is as from `SendRing::Submit`, if the queue has tried to send the bytes itself.
  void EndWrite(std::string_view bytes, std::optional<int> sent);

  /// Empty with TLS.
  std::optional<int> plain_socket() const { return plain_socket_; }

  /// Writes bytes of the framing's own between two messages, one such write at a time. Calls
  /// `done`, never at once, when they have gone. After `EndOutput` they are left out.
  void WriteAside(std::string bytes, std::function<void(ErrorCode)> done);

 protected:
  Connection(const asio::any_io_executor& executor, ServerContext& context)
      : write_queue_(context.WriteQueueOf(executor)),
        context_(context),
        timer_(executor),
        throttle_(executor) {}

  virtual Stream& stream() = 0;

  /// Calls `OnOpen` once messages can flow, or else `Drop`.
  virtual void Open() = 0;

  /// Calls `OnMessage` for each message that arrives, then `OnRead`.
  virtual void Read() = 0;

  /// Tells the peer that nothing more will come.
  virtual void EndOutput() = 0;

  /// Prompts a silent peer to answer, if the framing has a way.
  virtual void Probe() {}

  void OnOpen();
  void OnMessage(std::string_view bytes, Encoding encoding);
  void OnRead(ErrorCode error);

  /// The peer has ended the exchange in the framing's own way, so no message may follow.
  void StopMessages() { open_ = false; }

  void OnSignOfLife() { last_heard_ = WallClock::now(); }

  /// Gives a peer that asked for a page `--max-silence-seconds` to read it, then closes the socket.
  void AllowSlowReader();

  /// Gives a peer that has had its reply `--max-silence-seconds` to begin another request.
  void AwaitRequest();

  /// Starts the time for hello afresh, if the socket has carried a request before.
  void BeginRequest();

  /// Call it only while nothing else is being written, as in `EndOutput`. Returns false if the
  /// write failed, or if some bytes are still being sent.
  bool Write(std::string_view bytes);

  /// Closes the socket now.
  void Drop();

  /// Whether to go on with a message of this size. Closes the connection if it is too long.
  bool Fits(size_t message_bytes);

  ServerContext& context() { return context_; }

  template <typename Derived>
  std::shared_ptr<Derived> Self() {
    return std::static_pointer_cast<Derived>(shared_from_this());
  }

 private:
  void Wake() override;
  void OnClosing(const Refusal& reason) override;
  void OnSkipped(size_t poses) override;
  using Parsed = std::variant<v1::ClientMessage, Refusal>;
  static Parsed Parse(std::string_view bytes, Encoding encoding);
  void ParseAside();
  void OnParsed(Parsed parsed);
  void Greet(v1::ClientMessage message);
  double Rate() const;
  void ReadWhenAllowed();
  bool WriteRest(std::string_view rest, ErrorCode error);
  void OnWritten(ErrorCode error);
  void CloseWithin(WallClock::duration patience);
  void Watch();

  struct Aside {
    std::string bytes;  // empty once they are being written
    std::function<void(ErrorCode)> done;
  };

  // The members that every write reads come first, so that they lie together in memory.
  WriteQueue& write_queue_;
  bool open_ = false;
  bool dropped_ = false;
  bool output_ended_ = false;
  bool read_after_write_ = false;
  bool has_begun_write_ = false;
  std::optional<int> plain_socket_;
  std::unique_ptr<Aside> aside_;
  std::string unsent_;  // what the socket did not take at once

  ServerContext& context_;
  asio::steady_timer timer_;
  asio::steady_timer throttle_;
  RateLimiter rate_;
  v1::Role role_ = v1::ROLE_UNSPECIFIED;  // until hello
  std::string peer_;                      // its address, for the log
  std::shared_ptr<RoomRunner> room_;
  std::vector<std::pair<std::string, Encoding>> unparsed_;  // a long message, and those after it
  std::vector<v1::ClientMessage> received_;
  WallTime started_ = WallClock::now();
  WallTime last_heard_ = started_;
  WallTime drop_at_ = kNever;
  WallTime next_complaint_ = started_;
  bool with_room_ = false;  // reading waits until the last messages are parsed and taken
};

}  // namespace camdirector
