#include "load.h"

#include <fmt/core.h>
#include <sys/epoll.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <iostream>
#include <random>
#include <thread>

namespace camdirector::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double kWarmUp = 1;    // s, after the delay
constexpr double kRunOut = 0.7;  // s for the last poses to arrive
constexpr int kStepsBetweenPings = 10 * kTickRate;

void Say(std::string_view line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

struct Game {
  Game(Dialect dialect, uint16_t port, SSL_CTX* tls, size_t snapshots)
      : peer(dialect, port, tls), sent(snapshots) {}

  Peer peer;
  double phase = 0;                                  // of a snapshot's interval
  std::vector<std::atomic<Clock::time_point>> sent;  // by the number of the snapshot
};

struct Reader {
  Reader(Dialect dialect, uint16_t port, SSL_CTX* tls) : peer(dialect, port, tls) {}

  Peer peer;
  const Game* game = nullptr;
  int64_t next_step = 0;
};

class Run {
 public:
  explicit Run(const Load& load) : load_(load) {
    for (int session = 0; session < load.sessions; ++session) {
      for (int i = 0; i < load.spectators; ++i) AddSpectator(session);
    }
  }

  void Perform() {
    std::mt19937 random(1);
    for (int session = 0; session < load_.sessions; ++session) {
      AddGame(session).phase = load_.in_step ? 0 : std::uniform_real_distribution()(random);
    }
    for (size_t i = 0; i < readers_.size(); ++i) {
      readers_[i].game = &games_[i / load_.spectators];
      Watch(readers_[i].peer, i);
    }
    for (size_t i = 0; i < games_.size(); ++i) Watch(games_[i].peer, readers_.size() + i);
    const std::jthread games([this] { Publish(); });
    Listen();
  }

  void Report() {
    std::ranges::sort(latencies_);
    const auto share = [&](size_t percent) {
      return latencies_.empty() ? 0 : latencies_[latencies_.size() * percent / 100];
    };
    const auto due = static_cast<size_t>(last_step_ - first_step_) * readers_.size();
    Say(fmt::format(
        R"({{"due": {}, "right": {}, "frame_bytes": {}, "p50_ms": {:.2f}, "p99_ms": {:.2f}}})", due,
        right_, frame_bytes_, share(50), share(99)));
  }

 private:
  bool directed() const {
    return load_.dialect == Dialect::kTcp || load_.dialect == Dialect::kWebSocket;
  }
  SSL_CTX* tls() const { return load_.tls ? tls_.get() : nullptr; }
  static std::string NameOf(int session) { return fmt::format("bench{}", session); }

  void AddSpectator(int session) {
    Peer& peer = readers_.emplace_back(load_.dialect, load_.port, tls()).peer;
    if (load_.dialect == Dialect::kBare) return;
    if (!directed()) {
      peer.SubscribeAtRelay();
      return;
    }
    v1::ClientMessage message;
    message.mutable_hello()->set_version(1);
    message.mutable_hello()->set_role(v1::ROLE_SPECTATOR);
    message.mutable_hello()->set_session(NameOf(session));
    peer.Send(message.SerializeAsString());
    message.set_sequence(1);
    message.mutable_subscribe()->set_feed("program");
    message.mutable_subscribe()->set_batch(load_.batch);
    peer.Send(message.SerializeAsString());
    Await(peer, v1::ServerMessage::kAck);
  }

  Game& AddGame(int session) {
    Game& game = games_.emplace_back(directed() ? Dialect::kTcp : load_.dialect, load_.game_port,
                                     tls(), snapshots_);
    if (!directed()) return game;
    game.peer.Send(load_.play.Hello(NameOf(session)).SerializeAsString());
    Await(game.peer, v1::ServerMessage::kWelcome);
    for (int id = 1; id <= load_.play.entities; ++id)
      game.peer.Send(Play::Spawn(id).SerializeAsString());
    return game;
  }

  void Await(Peer& peer, v1::ServerMessage::BodyCase kind) {
    for (message_.Clear(); message_.body_case() != kind;) {
      if (const auto payload = peer.Next()) {
        Parse(*payload);
      } else {
        peer.Read();
      }
    }
  }

  void Parse(std::string_view payload) {
    Require(message_.ParseFromArray(payload.data(), static_cast<int>(payload.size())), "parse");
    if (message_.has_close() || message_.has_error())
      throw std::runtime_error(message_.ShortDebugString());
  }

  /// One thread cannot use a TLS connection while another does, so a game's acks are left unread.
  void Watch(const Peer& peer, size_t number) const {
    if (load_.tls && number >= readers_.size()) return;
    epoll_event event{.events = EPOLLIN, .data = {.u64 = number}};
    Require(epoll_ctl(epoll_, EPOLL_CTL_ADD, peer.descriptor(), &event) == 0, "epoll");
  }

  void Publish() {
    std::vector<Game*> order;
    for (Game& game : games_) order.push_back(&game);
    std::ranges::sort(order, {}, &Game::phase);
    const auto start = Clock::now();
    const int rate = load_.play.rate;
    for (int64_t number = 0; number < snapshots_; ++number) {
      const std::string payload = directed() ? load_.play.Snapshot(number).SerializeAsString()
                                             : StandInFrame(number, load_.frame_bytes);
      for (Game* game : order) {
        const Seconds due((static_cast<double>(number) + game->phase) / rate);
        std::this_thread::sleep_until(start + due);
        game->sent[number] = Clock::now();
        game->peer.Send(payload);
      }
      if (number + 1 == std::lround((load_.play.delay + kWarmUp) * rate)) Say("measuring");
      if (number + 1 == std::lround((load_.play.delay + kWarmUp + load_.seconds) * rate))
        Say("measured");
    }
    over_ = true;
  }

  void Listen() {
    std::array<epoll_event, 256> events{};
    while (!over_) {
      const int count = epoll_wait(epoll_, events.data(), events.size(), 100);
      for (int i = 0; i < count; ++i) {
        const size_t number = events[i].data.u64;
        const bool watches = number < readers_.size();
        Peer& peer = watches ? readers_[number].peer : games_[number - readers_.size()].peer;
        peer.Read();
        while (const auto payload = peer.Next()) {
          Parse(*payload);
          if (watches && message_.has_frame()) Judge(number, payload->size());
        }
      }
    }
  }

  void Judge(size_t number, size_t bytes) {
    Reader& reader = readers_[number];
    const v1::Frame& frame = message_.frame();
    if (frame.state() != v1::FRAME_STATE_LIVE) return;
    const int64_t step = std::lround(static_cast<double>(frame.time_us()) * kTickRate / 1e6);
    const bool in_order = std::exchange(reader.next_step, step + 1) == step;
    if (directed() && (step + 1 + number) % kStepsBetweenPings == 0) reader.peer.Send(ping_);
    if (step < first_step_ || step >= last_step_) return;
    right_ += in_order && IsRight(frame) ? 1 : 0;
    frame_bytes_ = bytes;
    if (step * load_.play.rate % kTickRate != 0) return;
    const auto sent = reader.game->sent.at(step * load_.play.rate / kTickRate).load();
    latencies_.push_back(1e3 * (Seconds(Clock::now() - sent).count() - load_.play.delay));
  }

  static std::string Ping() {
    v1::ClientMessage message;
    message.mutable_ping();
    return message.SerializeAsString();
  }

  const Load& load_;
  int64_t snapshots_ =
      std::lround((load_.play.delay + kWarmUp + load_.seconds + kRunOut) * load_.play.rate);
  int64_t first_step_ = std::lround(kWarmUp * kTickRate);
  int64_t last_step_ = std::lround((kWarmUp + load_.seconds) * kTickRate);
  std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> tls_{SSL_CTX_new(TLS_client_method()),
                                                         SSL_CTX_free};
  int epoll_ = epoll_create1(0);
  std::deque<Reader> readers_;
  std::deque<Game> games_;
  std::atomic<bool> over_ = false;
  std::string ping_ = Ping();
  v1::ServerMessage message_;
  std::vector<double> latencies_;  // ms
  size_t right_ = 0;
  size_t frame_bytes_ = 0;
};

}  // namespace

void RunLoad(const Load& load) {
  Run run(load);
  Say("connected");
  std::string line;
  std::getline(std::cin, line);
  run.Perform();
  run.Report();
  std::getline(std::cin, line);
}

}  // namespace camdirector::bench
