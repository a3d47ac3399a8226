#include "transport.h"

#include <atomic>
#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/endian/conversion.hpp>
#include <random>
#include <thread>

#include "link.h"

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

using asio::ip::tcp;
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
  explicit Attempt(asio::io_context& context) : resolver(context), socket(context) {}

  tcp::resolver resolver;
  tcp::socket socket;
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
    attempt_ = std::make_shared<Attempt>(context_);
    const std::string& server = link_->server();
    const size_t colon = server.rfind(':');
    const std::string port = colon != std::string::npos ? server.substr(colon + 1) : "";
    std::string host = server.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    if (host.empty() || host.find('/') != std::string::npos || port.empty() || port.size() > 5 ||
        port.find_first_not_of("0123456789") != std::string::npos || std::stoi(port) > 65535) {
      Fail("the server's address must be HOST:PORT, such as 127.0.0.1:7710", false);
      return;
    }
    Beat();
    attempt_->resolver.async_resolve(
        host, port, Then([this](const tcp::resolver::results_type& endpoints) {
          asio::async_connect(attempt_->socket, endpoints,
                              Then([this](const tcp::endpoint& /*chosen*/) { Greet(); }));
        }));
  }

 private:
  /// A handler that goes on with `next`, unless its attempt is over or has just failed.
  template <typename Next>
  struct Handler {
    std::shared_ptr<TcpTransport> self;
    std::shared_ptr<Attempt> attempt;
    Next next;

    template <typename Result>
    void operator()(ErrorCode error, const Result& result) const {
      if (self->attempt_ != attempt) return;
      if (error) {
        self->Fail(self->link_->server() + ": " + error.message(), true);
      } else {
        next(result);
      }
    }
  };

  template <typename Next>
  Handler<Next> Then(Next next) {
    return {shared_from_this(), attempt_, std::move(next)};
  }

  void Greet() {
    ErrorCode error;
    attempt_->socket.set_option(tcp::no_delay(true), error);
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
      if (std::exchange(attempt_->wants_ping, false)) {
        v1::ClientMessage ping;
        ping.mutable_ping();
        bytes += Framed(ping);
      }
      if (!bytes.empty()) Write(std::move(bytes));
    }
    if (!attempt_->reading && link_->HasRoom()) Read();
  }

  void Write(std::string bytes) {
    attempt_->output = std::move(bytes);
    attempt_->writing = true;
    // A failed write is left for the reader to notice, after the server's reason for closing.
    asio::async_write(attempt_->socket, asio::buffer(attempt_->output),
                      [self = shared_from_this(), attempt = attempt_](ErrorCode error, size_t) {
                        if (error || self->attempt_ != attempt) return;
                        attempt->writing = false;
                        self->Pump();
                      });
  }

  void Read() {
    const size_t filled = attempt_->input.size();
    attempt_->input.resize(filled + kReadBytes);
    attempt_->reading = true;
    attempt_->socket.async_read_some(asio::buffer(attempt_->input) + filled,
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
        Fail(link_->server() + " does not speak camdirector's TCP protocol; use its --listen port",
             false);
        return;
      }
      rest.remove_prefix(4 + size);
      if (message.has_welcome()) retry_ = kFirstRetry;
      link_->OnMessage(std::move(message));
    }
    attempt_->input.erase(0, attempt_->input.size() - rest.size());
  }

  void Beat() {
    timer_.expires_after(kBeat);
    timer_.async_wait([self = shared_from_this(), attempt = attempt_](ErrorCode cancelled) {
      if (cancelled || self->attempt_ != attempt) return;
      const bool listening = !attempt->open || attempt->reading;
      if (listening && ++attempt->silent_beats > kSilentBeats) {
        self->Fail(self->link_->server() + " does not answer", true);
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
    if (const auto attempt = std::exchange(attempt_, nullptr)) {
      ErrorCode already_closed;
      attempt->resolver.cancel();
      attempt->socket.close(already_closed);
    }
  }

  std::shared_ptr<Link> link_;
  asio::io_context& context_;
  asio::steady_timer timer_;
  std::shared_ptr<Attempt> attempt_;
  milliseconds retry_ = kFirstRetry;
  std::minstd_rand random_{std::random_device()()};
  std::atomic<bool> woken_ = false;
  bool stopped_ = false;
};

}  // namespace

std::shared_ptr<Transport> Transport::Start(std::shared_ptr<Link> link, IoThread& io) {
  auto transport = std::make_shared<TcpTransport>(std::move(link), io.runner_->context);
  asio::post(io.runner_->context, [transport] { transport->Connect(); });
  return transport;
}

}  // namespace camdirector::client
