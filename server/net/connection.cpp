#include "net/connection.h"

#include <fmt/ostream.h>
#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>

#include "host/rooms/room_runner.h"
#include "net/hello.h"
#include "session/encode.h"
#include "session/message_kinds.h"

namespace camdirector {
namespace {

using std::chrono::seconds;

constexpr seconds kLinger{30};      // for a slow reader to take the end of a session
constexpr seconds kShortLinger{2};  // to take any other last message
constexpr seconds kComplaintInterval{10};

/// A client that leaves this much of its answers unread is not read from until it catches up.
constexpr size_t kMostUnreadBytes = 256 << 10;

/// Left to itself, the kernel would queue megabytes of old poses that cannot be skipped.
constexpr int kMostUnsentBytes = 32 << 10;

constexpr size_t kMostSpareBytes = 4 << 10;

// Parsing a message that is longer than this would hold up the loop's sessions for milliseconds.
constexpr size_t kLongJsonBytes = 64 << 10;
constexpr size_t kLongProtobufBytes = 512 << 10;

void LogClose(const std::string& peer, const Refusal& reason) {
  const v1::Code code = reason.code();
  const bool routine = code == v1::CODE_SESSION_ENDED || code == v1::CODE_SHUTTING_DOWN ||
                       code == v1::CODE_NO_SESSION;
  // Refusals with these codes may quote part of a hello, and so of a token.
  const bool quotes_input = code == v1::CODE_MALFORMED || code == v1::CODE_INVALID;
  spdlog::log(routine ? spdlog::level::debug : spdlog::level::info, "closing {}: {}", peer,
              quotes_input ? "its hello cannot be used, and it has been told why" : reason.what());
}

}  // namespace

void Connection::Start() {
  Socket& socket = stream().next_layer();
  ErrorCode gone;
  peer_ = fmt::format("{}", fmt::streamed(socket.remote_endpoint(gone)));
  if (!gone) socket.set_option(asio::ip::tcp::no_delay(true), gone);
  if (!gone) socket.non_blocking(true, gone);
  setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kMostUnsentBytes,
             sizeof(kMostUnsentBytes));
  if (!stream().has_tls()) plain_socket_ = socket.native_handle();
  if (gone || !context_.Add(shared_from_this())) return;
  Watch();
  stream().Handshake([self = shared_from_this()](ErrorCode error) {
    if (!error) {
      self->Open();
      return;
    }
    spdlog::debug("no TLS with {}: {}", self->peer_, error.message());
    self->Drop();
  });
}

void Connection::Stop() {
  asio::post(timer_.get_executor(), [self = shared_from_this()] {
    self->Close(Stopping());
    self->CloseWithin(self->open_ ? kShortLinger : seconds(0));
  });
}

void Connection::OnOpen() {
  open_ = true;
  if (outbox().closing()) Wake();
  Read();
}

bool Connection::Fits(size_t message_bytes) {
  if (outbox().closing()) return false;
  try {
    CheckSize(message_bytes, role_, context_.limits());
    return true;
  } catch (const Refusal& refusal) {
    Close(refusal);
    return false;
  }
}

void Connection::OnMessage(std::string_view bytes, Encoding encoding) {
  if (dropped_ || outbox().closing()) return;
  OnSignOfLife();
  if (room_) rate_.Charge(bytes.size(), Rate(), last_heard_);
  const size_t most = encoding == Encoding::kJson ? kLongJsonBytes : kLongProtobufBytes;
  if (bytes.size() > most || !unparsed_.empty()) {
    unparsed_.emplace_back(bytes, encoding);
  } else {
    OnParsed(Parse(bytes, encoding));
  }
}

Connection::Parsed Connection::Parse(std::string_view bytes, Encoding encoding) {
  try {
    return ParseMessage(bytes, encoding);
  } catch (const Refusal& refusal) {
    return refusal;
  }
}

void Connection::ParseAside() {
  with_room_ = true;
  auto parse = [self = shared_from_this(), unparsed = std::exchange(unparsed_, {}),
                loop = asio::make_work_guard(timer_.get_executor())]() mutable {
    std::vector<Parsed> all;
    for (const auto& [bytes, encoding] : unparsed) {
      if (!self->outbox().closing()) all.push_back(Parse(bytes, encoding));
    }
    asio::post(loop.get_executor(), [self = std::move(self), all = std::move(all)]() mutable {
      self->with_room_ = false;
      for (Parsed& parsed : all) self->OnParsed(std::move(parsed));
      self->OnRead({});
    });
  };
  asio::post(context_.registry().threads().parser(), std::move(parse));
}

void Connection::OnParsed(Parsed parsed) {
  if (dropped_ || outbox().closing()) return;
  try {
    if (const auto* refusal = std::get_if<Refusal>(&parsed)) throw *refusal;
    auto& message = std::get<v1::ClientMessage>(parsed);
    if (room_) {
      received_.push_back(std::move(message));
    } else {
      Greet(std::move(message));
    }
  } catch (const Refusal& refusal) {
    if (room_) {
      Queue(ErrorMessage(0, refusal));
      Flush();
      // It may have been game data, whose later deltas must then not seem to follow on.
      if (role_ == v1::ROLE_PUBLISHER)
        received_.emplace_back().mutable_game_data()->set_restart(true);
    } else {
      Close(refusal);
    }
  }
}

void Connection::Greet(v1::ClientMessage message) {
  CheckHello(message, context_.limits());
  v1::Hello& hello = *message.mutable_hello();
  context_.gate().Admit(hello);
  context_.CountAdmitted(this);
  role_ = hello.role();
  room_ = context_.registry().Open(hello.session());
  room_->Join(shared_from_this(), std::move(hello));
}

double Connection::Rate() const {
  const size_t rate = context_.limits().message_rate;
  return static_cast<double>(Streams(role_) ? rate
                                            : std::max<size_t>(1, rate / kWatcherRateDivisor));
}

void Connection::OnRead(ErrorCode error) {
  if (dropped_) return;
  if (error) {
    Drop();
  } else if (!unparsed_.empty()) {
    ParseAside();
  } else if (received_.empty()) {
    ReadWhenAllowed();
  } else {
    // Reading waits for the session, so a fast sender fills its own socket and not our memory.
    with_room_ = true;
    room_->Deliver(shared_from_this(), std::exchange(received_, {}), [self = shared_from_this()] {
      asio::post(self->timer_.get_executor(), [self] {
        self->with_room_ = false;
        self->OnSignOfLife();
        self->ReadWhenAllowed();
      });
    });
  }
}

void Connection::ReadWhenAllowed() {
  if (dropped_) return;
  read_after_write_ = outbox().other_bytes() > kMostUnreadBytes && !outbox().closing();
  if (read_after_write_) {
    Flush();
    return;
  }
  const WallTime now = WallClock::now();
  if (rate_.next_read() <= now || outbox().closing()) {
    Read();
    return;
  }
  if (now >= next_complaint_) {
    next_complaint_ = now + kComplaintInterval;
    Queue(ErrorMessage(0, {v1::CODE_BUSY,
                           "over {} messages a second are coming, so they are being read more "
                           "slowly; send fewer, or raise {}",
                           Rate(), FlagOf(&Limits::message_rate)}));
    Flush();
  }
  last_heard_ = rate_.next_read();
  throttle_.expires_at(rate_.next_read());
  throttle_.async_wait([self = shared_from_this()](ErrorCode) { self->ReadWhenAllowed(); });
}

void Connection::Wake() { write_queue_.Add(shared_from_this()); }

void Connection::WriteAside(std::string bytes, std::function<void(ErrorCode)> done) {
  aside_ = std::make_unique<Aside>(Aside{std::move(bytes), std::move(done)});
  Wake();
}

std::string_view Connection::BeginWrite(WriteQueue::Scratch& scratch, size_t& poses) {
  if (has_begun_write_ || !unsent_.empty()) return {};
  if (aside_) {
    if (!dropped_ && !output_ended_ && !aside_->bytes.empty() &&
        !Write(std::exchange(aside_->bytes, "")) && !dropped_)
      return {};
    std::exchange(aside_, nullptr)->done(dropped_ ? asio::error::operation_aborted : ErrorCode());
  }
  if (dropped_ || !open_) return {};
  const bool last_is_queued = outbox().closing();
  std::vector<Bytes>& messages = scratch.messages;
  poses += outbox().Take(messages);
  has_begun_write_ = !messages.empty();
  if (messages.size() == 1) return *messages.front();
  scratch.joined.clear();
  for (const Bytes& bytes : messages) scratch.joined += *bytes;
  if (messages.empty() && last_is_queued) {
    // Reading goes on until the peer closes: closing with unread input would reset the socket,
    // and could lose the last messages.
    open_ = false;
    output_ended_ = true;
    EndOutput();
  }
  return scratch.joined;
}

void Connection::EndWrite(std::string_view bytes, std::optional<int> sent) {
  has_begun_write_ = false;
  ErrorCode error;
  if (sent && *sent < 0 && *sent != -EAGAIN) error.assign(-*sent, boost::system::system_category());
  if (!(sent ? WriteRest(bytes.substr(std::max(*sent, 0)), error) : Write(bytes))) return;
  if (read_after_write_) ReadWhenAllowed();
  if (!outbox().Rest() || outbox().closing() || aside_) Wake();
}

bool Connection::Write(std::string_view bytes) {
  ErrorCode error;
  bytes.remove_prefix(stream().WriteAtOnce(bytes, error));
  return WriteRest(bytes, error);
}

/// Waits for the socket to take what it did not take at once. Returns as `Write` does.
bool Connection::WriteRest(std::string_view rest, ErrorCode error) {
  if (error) Drop();
  if (error || rest.empty()) return !error;
  unsent_ = rest;
  asio::async_write(
      stream(), asio::buffer(unsent_),
      [self = shared_from_this()](ErrorCode failed, size_t /*size*/) { self->OnWritten(failed); });
  return false;
}

void Connection::OnWritten(ErrorCode error) {
  unsent_.clear();
  if (unsent_.capacity() > kMostSpareBytes) unsent_.shrink_to_fit();
  if (error) Drop();
  Wake();
  if (read_after_write_) ReadWhenAllowed();
}

void Connection::OnSkipped(size_t poses) {
  context_.usage().metrics.Add(Metrics::kPosesSkipped, poses);
}

void Connection::OnClosing(const Refusal& reason) {
  context_.usage().metrics.Closed(reason.code());
  asio::post(timer_.get_executor(), [self = shared_from_this(), reason] {
    LogClose(self->peer_, reason);
    if (const auto session = std::exchange(self->room_, nullptr)) session->Leave(self);
    self->received_.clear();
    self->throttle_.cancel();
    self->CloseWithin(reason.code() == v1::CODE_SESSION_ENDED ? kLinger : kShortLinger);
  });
}

void Connection::AllowSlowReader() { CloseWithin(seconds(context_.limits().silence_seconds)); }

void Connection::AwaitRequest() {
  if (outbox().closing()) return Drop();
  drop_at_ = kNever;
  AllowSlowReader();
}

void Connection::BeginRequest() {
  if (drop_at_ == kNever || outbox().closing()) return;
  drop_at_ = kNever;
  started_ = WallClock::now();
  Watch();
}

void Connection::CloseWithin(WallClock::duration patience) {
  drop_at_ = std::min(drop_at_, WallClock::now() + patience);
  Watch();
}

void Connection::Watch() {
  if (dropped_) return;
  const WallTime now = WallClock::now();
  if (now >= drop_at_) {
    Drop();
    return;
  }
  if (with_room_) OnSignOfLife();
  const auto limit = room_ ? &Limits::silence_seconds : &Limits::hello_seconds;
  const WallClock::duration allowed = seconds(context_.limits().*limit);
  const WallTime deadline = (room_ ? last_heard_ : started_) + allowed;
  if (drop_at_ == kNever && now >= deadline) {
    Close({v1::CODE_TIMED_OUT, "{} in {} s, the most that {} allows",
           room_ ? "not even a ping came" : "no hello came", context_.limits().*limit,
           FlagOf(limit)});
    return;
  }
  const auto beat = WallClock::duration(seconds(context_.limits().silence_seconds)) / 4;
  if (room_ && open_ && now - last_heard_ >= beat) Probe();
  timer_.expires_at(drop_at_ != kNever ? drop_at_ : std::min(deadline, now + beat));
  timer_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
    if (!cancelled) self->Watch();
  });
}

void Connection::Drop() {
  if (std::exchange(dropped_, true)) return;
  ErrorCode already_closed;
  stream().next_layer().close(already_closed);
  timer_.cancel();
  throttle_.cancel();
  if (room_ && !outbox().closing()) context_.usage().metrics.Closed(v1::CODE_UNSPECIFIED);
  if (const auto session = std::exchange(room_, nullptr)) session->Leave(shared_from_this());
  context_.Remove(this);
}

}  // namespace camdirector
