#include "host/room_runner.h"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>

namespace camdirector {
namespace {

/// Rooms wake on this grid, so that those of a busy thread share their wake-ups.
using WakeGrid = std::chrono::duration<int64_t, std::ratio<1, 2000>>;

}  // namespace

Refusal Stopping() { return {v1::CODE_SHUTTING_DOWN, "the server is stopping"}; }

template <typename Work>
void RoomRunner::Post(Work work) {
  boost::asio::post(
      timer_.get_executor(),
      [self = shared_from_this(), work = std::move(work)]() mutable { self->RunAfter(work); });
}

template <typename Work>
void RoomRunner::RunAfter(Work& work) {
  WallTime wake = kNever;
  try {
    work();
    const WallTime start = WallClock::now();
    wake = room_->Run(start);
    const int ticks = room_->ticks_run();
    if (ticks > 0) metrics_.TicksRun(ticks, WallClock::now() - start);
    if (wake > start && wake != kNever) wake = WallTime(std::chrono::ceil<WakeGrid>(wake));
  } catch (const std::exception& fault) {
    // One session's fault must not take the others down.
    spdlog::error("session {} failed: {}", name_, Quoted(fault.what(), 300));
    room_->Clear({v1::CODE_INTERNAL, "the session failed; see the server's log"});
    wake = WallClock::now();
  }
  WakeAt(stopped_ ? kNever : wake);
}

std::shared_ptr<RoomRunner> RoomRunner::Start(const std::string& name, Hosting& hosting,
                                              Metrics& metrics, boost::asio::io_context& context) {
  const auto runner = std::make_shared<RoomRunner>(name, metrics, context);
  // A room is never held on the calling thread, which could then be the one to destroy it.
  runner->room_ =
      hosting.NewRoom(name, [weak = std::weak_ptr(runner), &context](std::function<void()> work) {
        boost::asio::post(context, [weak, work = std::move(work)] {
          const auto self = weak.lock();
          if (self && !self->stopped_) self->RunAfter(work);
        });
      });
  return runner;
}

void RoomRunner::Join(std::shared_ptr<Client> client, v1::Hello hello) {
  Post([this, client = std::move(client), hello = std::move(hello)]() mutable {
    if (stopped_) {
      client->Close(Stopping());
    } else {
      room_->Join(client, std::move(hello), WallClock::now());
    }
  });
}

void RoomRunner::Deliver(std::shared_ptr<Client> client, std::vector<v1::ClientMessage> messages,
                         Taken taken) {
  Post([this, client = std::move(client), messages = std::move(messages),
        taken = std::move(taken)]() mutable {
    room_->Receive(*client, std::move(messages), std::move(taken), WallClock::now());
  });
}

void RoomRunner::Leave(std::shared_ptr<Client> client) {
  Post([this, client = std::move(client)] { room_->Leave(client.get(), WallClock::now()); });
}

void RoomRunner::Describe(v1::Role role, Told told) {
  Post([this, role, told = std::move(told)] {
    if (stopped_) {
      told(nullptr, Stopping());
    } else {
      room_->Describe(role, told, WallClock::now());
    }
  });
}

void RoomRunner::Stop() {
  Post([this] {
    stopped_ = true;
    room_->Clear(Stopping());
  });
}

void RoomRunner::WakeAt(WallTime wake) {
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

}  // namespace camdirector
