#include "transport.h"

#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/endian/conversion.hpp>
#include <random>
#include <thread>

#include "channel.h"
#include "link.h"
#include "packing/pack.h"
#include "segment_player.h"

namespace camdirector::client {

namespace asio = boost::asio;

struct IoThread::Runner {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> guard{context.get_executor()};
  std::thread thread{[this] { context.run(); }};
};

IoThread::IoThread() : runner_(std::make_unique<Runner>()) {}

IoThread::~IoThread() {
  runner_->guard.reset();
  runner_->thread.join();
}

namespace {

using ErrorCode = boost::system::error_code;
using std::chrono::milliseconds;

constexpr milliseconds kFirstRetry{50};
constexpr milliseconds kLongestRetry{2000};
constexpr milliseconds kBeat{1000};
constexpr int kSilentBeats = 5;  // a ping goes out on each, so this many mean a dead link
constexpr size_t kReadBytes = 16 << 10;
constexpr size_t kMostMessageBytes = 256 << 20;

/// One attempt's socket and buffers, which its handlers keep alive.
struct Attempt {
  std::unique_ptr<Channel> channel;
  std::string input;
  std::string output;
  bool open = false;
  bool reading = false;
  bool writing = false;
  bool wants_ping = false;
  int silent_beats = 0;
};

class TcpTransport final : public Transport, public std::enable_shared_from_this<TcpTransport> {
 public:
  TcpTransport(std::shared_ptr<Link> link, asio::io_context& context)
      : link_(std::move(link)), context_(context), timer_(context) {}

  void Wake() override {
    if (woken_.exchange(true)) return;
    asio::post(context_, [self = shared_from_this()] {
      self->woken_ = false;
      self->Pump();
    });
  }

  void Stop() override {
    asio::post(context_, [self = shared_from_this()] {
      self->stopped_ = true;
      self->Hangup();
    });
  }

  void Connect() {
    if (stopped_) return;
    try {
      if (!dialer_) dialer_.emplace(link_->options());
    } catch (const std::runtime_error& error) {
      Fail(error.what(), false);
      return;
    }
    attempt_ = std::make_shared<Attempt>(Attempt{.channel = dialer_->NewChannel(context_)});
    Beat();
    attempt_->channel->Connect(Then([this](size_t /*nothing*/) { Greet(); }));
  }

 private:
  /// A handler that goes on with `next`, unless its attempt is over or has just failed.
  Channel::Done Then(std::function<void(size_t)> next) {
    return [self = shared_from_this(), attempt = attempt_,
            next = std::move(next)](const Channel::Result& result) {
      if (self->attempt_ != attempt) return;
      if (result.error.empty()) {
        next(result.size);
      } else {
        self->Fail(self->link_->options().server + ": " + result.error, result.worth_retrying);
      }
    };
  }

  void Greet() {
    attempt_->open = true;
    try {
      Write(link_->Greeting());
    } catch (const std::exception& fault) {
      Fail(std::string("the token callback failed: ") + fault.what(), true);
    }
    Pump();
  }

  void Pump() {
    if (!attempt_ || !attempt_->open) return;
    if (!attempt_->writing) {
      std::string bytes = link_->TakeUnsent();
      if (std::exchange(attempt_->wants_ping, false)) bytes += link_->Ping();
      if (!bytes.empty()) Write(std::move(bytes));
    }
    if (!attempt_->reading && link_->HasRoom()) Read();
  }

  void Write(std::string bytes) {
    attempt_->output = std::move(bytes);
    attempt_->writing = true;
    // A failed write is left for the reader to notice, after the server's reason for closing.
    attempt_->channel->Write(attempt_->output, [self = shared_from_this(),
                                                attempt = attempt_](const Channel::Result& result) {
      if (!result.error.empty() || self->attempt_ != attempt) return;
      attempt->writing = false;
      self->Pump();
    });
  }

  void Read() {
    const size_t filled = attempt_->input.size();
    attempt_->input.resize(filled + kReadBytes);
    attempt_->reading = true;
    attempt_->channel->Read(std::span(attempt_->input).subspan(filled),
                            Then([this, filled](size_t size) {
                              attempt_->input.resize(filled + size);
                              attempt_->reading = false;
                              attempt_->silent_beats = 0;
                              Split();
                              Pump();
                            }));
  }

  void Split() {
    std::string_view rest = attempt_->input;
    while (rest.size() >= 4) {
      const size_t size =
          boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(rest.data()));
      if (size <= kMostMessageBytes && rest.size() < 4 + size) break;
      v1::ServerMessage message;
      if (size > kMostMessageBytes ||
          !message.ParseFromArray(rest.data() + 4, static_cast<int>(size))) {
        Fail(link_->options().server +
                 " does not speak camdirector's TCP protocol; use its --listen port, with tls:// "
                 "if it has TLS",
             false);
        return;
      }
      rest.remove_prefix(4 + size);
      if (message.has_welcome()) retry_ = kFirstRetry;
      if (!message.has_packed()) {
        link_->OnMessage(std::move(message));
      } else if (!Unpack(message.packed())) {
        return;
      }
    }
    attempt_->input.erase(0, attempt_->input.size() - rest.size());
  }

  bool Unpack(const std::string& bytes) {
    try {
      v1::Pack pack = packing::Unpack(bytes);
      for (v1::ServerMessage& message : *pack.mutable_messages())
        link_->OnMessage(std::move(message));
      return true;
    } catch (const packing::Damaged& damage) {
      Fail(link_->options().server + " sent a damaged pack: " + damage.what(), true);
      return false;
    }
  }

  void Beat() {
    timer_.expires_after(kBeat);
    timer_.async_wait([self = shared_from_this(), attempt = attempt_](ErrorCode cancelled) {
      if (cancelled || self->attempt_ != attempt) return;
      const bool listening = !attempt->open || attempt->reading;
      if (listening && ++attempt->silent_beats > kSilentBeats) {
        self->Fail(self->link_->options().server + " does not answer", true);
        return;
      }
      attempt->wants_ping = attempt->open;
      self->Pump();
      self->Beat();
    });
  }

  void Fail(const std::string& reason, bool worth_retrying) {
    Hangup();
    if (!link_->OnDisconnected(reason, worth_retrying)) return;
    // The jitter keeps a crowd from coming back all at once.
    const auto wait = std::uniform_int_distribution(retry_.count() / 2, retry_.count())(random_);
    retry_ = std::min(2 * retry_, kLongestRetry);
    timer_.expires_after(milliseconds(wait));
    timer_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
      if (!cancelled) self->Connect();
    });
  }

  void Hangup() {
    timer_.cancel();
    if (const auto attempt = std::exchange(attempt_, nullptr)) attempt->channel->Close();
  }

  std::shared_ptr<Link> link_;
  asio::io_context& context_;
  asio::steady_timer timer_;
  std::optional<Dialer> dialer_;
  std::shared_ptr<Attempt> attempt_;
  milliseconds retry_ = kFirstRetry;
  std::minstd_rand random_{std::random_device()()};
  std::atomic<bool> woken_ = false;
  bool stopped_ = false;
};

}  // namespace

std::shared_ptr<Transport> Transport::Start(std::shared_ptr<Link> link, IoThread& io) {
  if (!link->options().segments.empty()) return PlaySegments(std::move(link), io.runner_->context);
  auto transport = std::make_shared<TcpTransport>(std::move(link), io.runner_->context);
  asio::post(io.runner_->context, [transport] { transport->Connect(); });
  return transport;
}

}  // namespace camdirector::client
