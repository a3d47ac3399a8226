#include "net/connection.h"

#include <fmt/ostream.h>
#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>

#include "net/hello.h"
#include "session/encode.h"

namespace camdirector {
namespace {

using std::chrono::seconds;

constexpr seconds kHelloTime{10};
constexpr seconds kSilence{30};
constexpr seconds kLinger{30};         // for a slow reader to take the last messages
constexpr seconds kStoppingLinger{2};  // the same, when the server is stopping

}  // namespace

void Connection::Start() {
  ErrorCode gone;
  peer_ = fmt::format("{}", fmt::streamed(socket().remote_endpoint(gone)));
  if (!gone) socket().set_option(asio::ip::tcp::no_delay(true), gone);
  if (gone || !site_.Add(shared_from_this())) return;
  Watch();
  Open();
}

void Connection::Stop() {
  asio::post(timer_.get_executor(), [self = shared_from_this()] {
    self->Close({v1::CODE_SHUTTING_DOWN, "the server is stopping"});
    self->CloseWithin(self->open_ ? kStoppingLinger : seconds(0));
  });
}

void Connection::OnOpen() {
  open_ = true;
  if (outbox().closing()) WriteNext();
  Read();
}

bool Connection::Fits(size_t message_bytes) {
  try {
    CheckLimit(site_.limits(), &Limits::message_bytes, message_bytes, "bytes in a message");
    return true;
  } catch (const Refusal& refusal) {
    Close(refusal);
    return false;
  }
}

void Connection::OnMessage(std::string_view bytes, Encoding encoding) {
  if (outbox().closing()) return;
  OnSignOfLife();
  try {
    if (session_) {
      received_.push_back(ParseMessage(bytes, encoding));
    } else {
      Greet(ParseMessage(bytes, encoding));
    }
  } catch (const Refusal& refusal) {
    if (session_) {
      Queue(ErrorMessage(0, refusal));
      Flush();
    } else {
      Close(refusal);
    }
  }
}

void Connection::Greet(v1::ClientMessage message) {
  CheckHello(message, site_.limits());
  session_ = site_.registry().Open(message.hello().session());
  session_->Join(shared_from_this(), std::move(*message.mutable_hello()));
}

void Connection::OnRead(ErrorCode error) {
  if (dropped_) return;
  if (error) {
    Drop();
  } else if (received_.empty()) {
    Read();
  } else {
    // Reading waits for the session, so a fast sender fills its own socket and not our memory.
    session_->Deliver(shared_from_this(), std::exchange(received_, {}),
                      [self = shared_from_this()] {
                        asio::post(self->timer_.get_executor(), [self] {
                          self->OnSignOfLife();
                          if (!self->dropped_) self->Read();
                        });
                      });
  }
}

void Connection::Wake() {
  asio::post(timer_.get_executor(), [self = shared_from_this()] { self->WriteNext(); });
}

void Connection::WriteNext() {
  if (dropped_ || !open_ || !writing_.empty()) return;
  const bool last_is_queued = outbox().closing();
  outbox().Take(writing_);
  if (!writing_.empty()) {
    Write(writing_);
  } else if (last_is_queued) {
    // Reading goes on until the peer closes: closing with unread input would reset the socket,
    // and could lose the last messages.
    open_ = false;
    EndOutput();
  }
}

void Connection::OnWritten(ErrorCode error) {
  writing_.clear();
  if (error) {
    Drop();
  } else {
    WriteNext();
  }
}

void Connection::OnClosing(const Refusal& reason) {
  asio::post(timer_.get_executor(), [self = shared_from_this(), reason] {
    const bool routine = reason.code() == v1::CODE_SESSION_ENDED ||
                         reason.code() == v1::CODE_SHUTTING_DOWN ||
                         reason.code() == v1::CODE_NO_SESSION;
    spdlog::log(routine ? spdlog::level::debug : spdlog::level::info, "closing {}: {}", self->peer_,
                reason.what());
    if (const auto session = std::exchange(self->session_, nullptr)) session->Leave(self);
    self->received_.clear();
    self->CloseWithin(reason.code() == v1::CODE_SESSION_ENDED ? kLinger : kStoppingLinger);
  });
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
  const WallTime deadline = session_ ? last_heard_ + kSilence : started_ + kHelloTime;
  if (drop_at_ == kNever && now >= deadline) {
    Close(session_ ? Refusal(v1::CODE_TIMED_OUT, "nothing was heard for {} s; send ping when idle",
                             kSilence.count())
                   : Refusal(v1::CODE_TIMED_OUT, "no hello came in {} s", kHelloTime.count()));
    return;
  }
  if (session_ && open_ && now - last_heard_ >= kSilence / 3) Probe();
  timer_.expires_at(drop_at_ != kNever ? drop_at_ : std::min(deadline, now + kSilence / 3));
  timer_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
    if (!cancelled) self->Watch();
  });
}

void Connection::Drop() {
  if (std::exchange(dropped_, true)) return;
  ErrorCode already_closed;
  socket().close(already_closed);
  timer_.cancel();
  if (const auto session = std::exchange(session_, nullptr)) session->Leave(shared_from_this());
  site_.Remove(this);
}

}  // namespace camdirector
