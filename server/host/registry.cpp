#include "host/registry.h"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "host/archive.h"
#include "host/room.h"
#include "host/thread_pool.h"

namespace camdirector {
namespace {

Refusal Stopping() { return {v1::CODE_SHUTTING_DOWN, "the server is stopping"}; }

}  // namespace

/// Runs a room on one thread of this process, against the real clock.
class LocalHandle final : public SessionHandle, public std::enable_shared_from_this<LocalHandle> {
 public:
  LocalHandle(const std::string& name, const HostOptions& options, Usage& usage,
              asio::io_context& context)
      : name_(name), metrics_(usage.metrics), room_(name, options, usage), timer_(context) {}

  void Join(std::shared_ptr<Client> client, v1::Hello hello) override {
    Post([this, client = std::move(client), hello = std::move(hello)]() mutable {
      if (stopped_) {
        client->Close(Stopping());
      } else {
        room_.Join(client, std::move(hello));
      }
    });
  }

  void Deliver(std::shared_ptr<Client> client, std::vector<v1::ClientMessage> messages,
               std::function<void()> taken) override {
    Post([this, client = std::move(client), messages = std::move(messages),
          taken = std::move(taken)]() mutable {
      const bool brings_game_time = std::ranges::any_of(messages, &v1::ClientMessage::has_snapshot);
      (brings_game_time ? waiting_for_room_ : taken_).push_back(std::move(taken));
      room_.Receive(*client, std::move(messages), WallClock::now());
    });
  }

  void Leave(std::shared_ptr<Client> client) override {
    Post([this, client = std::move(client)] { room_.Leave(client.get(), WallClock::now()); });
  }

  void Describe(v1::Role role, std::function<void(v1::SessionStatus*)> told) override {
    Post([this, role, told = std::move(told)] {
      std::optional<v1::SessionStatus> status = room_.Describe(role);
      told(status ? &*status : nullptr);
    });
  }

  void Stop() {
    Post([this] {
      stopped_ = true;
      room_.Clear(Stopping());
    });
  }

 private:
  template <typename Work>
  void Post(Work work) {
    asio::post(timer_.get_executor(), [self = shared_from_this(),
                                       work = std::move(work)]() mutable { self->RunAfter(work); });
  }

  template <typename Work>
  void RunAfter(Work& work) {
    WallTime wake = kNever;
    try {
      work();
      const WallTime start = WallClock::now();
      wake = room_.Run(start);
      const Seconds cost = WallClock::now() - start;
      for (int i = 0; i < room_.ticks_run(); ++i) metrics_.TickCost(cost / room_.ticks_run());
    } catch (const std::exception& fault) {
      // One session's fault must not take the others down.
      spdlog::error("session {} failed: {}", name_, Quoted(fault.what(), 300));
      room_.Clear({v1::CODE_INTERNAL, "the session failed; see the server's log"});
    }
    for (const auto& taken : std::exchange(taken_, {})) taken();
    if (!room_.backed_up()) {
      for (const auto& taken : std::exchange(waiting_for_room_, {})) taken();
    }
    WakeAt(wake);
  }

  void WakeAt(WallTime wake) {
    if (std::exchange(wake_, wake) == wake) return;
    timer_.expires_at(wake);
    if (wake == kNever) return;
    timer_.async_wait([self = shared_from_this()](boost::system::error_code cancelled) {
      if (cancelled) return;
      self->wake_ = WallTime::min();
      auto nothing = [] {};
      self->RunAfter(nothing);
    });
  }

  std::string name_;
  Metrics& metrics_;
  Room room_;
  asio::steady_timer timer_;  // its handler keeps a session alive with nobody connected
  WallTime wake_ = kNever;
  std::vector<std::function<void()>> taken_;
  std::vector<std::function<void()>> waiting_for_room_;
  bool stopped_ = false;
};

Registry::Registry(HostOptions options, ThreadPool& threads, const std::string& record)
    : options_(std::move(options)), threads_(threads) {
  if (!record.empty())
    archive_ = std::make_unique<Archive>(Archive::InFolder(record), usage_.metrics);
  options_.archive = archive_.get();
  options_.in_background = [&threads](std::function<void()> work) {
    asio::post(threads.background(), std::move(work));
  };
}

Registry::~Registry() = default;

std::shared_ptr<SessionHandle> Registry::Open(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (stopped_) throw Stopping();
  if (handles_.size() >= sweep_at_) {
    std::erase_if(handles_, [](const auto& item) { return item.second.expired(); });
    sweep_at_ = 2 * handles_.size() + 16;
  }
  std::shared_ptr<LocalHandle> handle = handles_[name].lock();
  if (!handle) {
    handle = std::make_shared<LocalHandle>(name, options_, usage_, threads_.ForSession());
    handles_[name] = handle;
  }
  return handle;
}

std::vector<std::shared_ptr<SessionHandle>> Registry::All() {
  const std::lock_guard lock(mutex_);
  if (stopped_) throw Stopping();
  std::vector<std::shared_ptr<SessionHandle>> all;
  for (const auto& [name, weak] : handles_) {
    if (auto handle = weak.lock()) all.push_back(std::move(handle));
  }
  return all;
}

void Registry::Stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const auto& [name, weak] : handles_) {
    if (const auto handle = weak.lock()) handle->Stop();
  }
}

}  // namespace camdirector
