#include "host/rooms/room_runner.h"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>

#include "host/recording/unfinished.h"

namespace camdirector {
namespace {

/// Rooms wake on this grid, so that those of a busy thread share their wake-ups.
using WakeGrid = std::chrono::duration<int64_t, std::ratio<1, 2000>>;

// A room gets a thread of its own if its work is slow twice in a while, and keeps it until it has
// not been slow for a while. Once is not enough, since the machine may have been busy.
constexpr std::chrono::milliseconds kSlowWork{5};
constexpr std::chrono::seconds kSlowMemory{3};

}  // namespace

template <typename Work>
void RoomRunner::Post(Work work) {
  asio::post(loop_.context(), [self = shared_from_this(), work = std::move(work)]() mutable {
    self->Dispatch(std::move(work));
  });
}

template <typename Work>
void RoomRunner::Dispatch(Work work) {
  if (working_ || own_thread_) {
    waiting_.emplace_back(std::move(work));
    if (!working_) StartWaitingWork();
    return;
  }
  working_ = true;
  loop_.RunIsolated([&] { return RunRoomAfter(work); },
                    [self = shared_from_this()](const Outcome& outcome) { self->Finish(outcome); });
}

/// One session's fault must not take the others down.
template <typename Work>
bool RoomRunner::Survives(const Work& work) {
  try {
    work();
    return true;
  } catch (const std::exception& fault) {
    spdlog::error("session {} failed: {}", name_, Quoted(fault.what(), 300));
    room_->Clear({v1::CODE_INTERNAL, "the session failed; see the server's log"});
    return false;
  }
}

template <typename Work>
RoomRunner::Outcome RoomRunner::RunRoomAfter(Work& work) {
  Outcome outcome{.began = WallClock::now()};
  const bool survived = Survives([&] {
    work();
    const WallTime start = WallClock::now();
    WallTime wake = room_->Run(start);
    outcome.ended = WallClock::now();
    if (const int ticks = room_->ticks_run(); ticks > 0)
      metrics_.TicksRun(ticks, outcome.ended - start);
    if (wake > start && wake != kNever) wake = WallTime(std::chrono::ceil<WakeGrid>(wake));
    outcome.wake = wake;
  });
  if (!survived) outcome.wake = outcome.ended = WallClock::now();
  return outcome;
}

void RoomRunner::Finish(const Outcome& outcome) {
  working_ = false;
  WakeAt(stopped_ ? kNever : outcome.wake);
  ChooseThread(outcome);
  if (!waiting_.empty()) StartWaitingWork();
}

void RoomRunner::ChooseThread(const Outcome& outcome) {
  const bool slow_lately = outcome.began - last_slow_ < kSlowMemory && !stopped_;
  const bool slow = outcome.ended - outcome.began > kSlowWork;
  if (slow) last_slow_ = outcome.ended;
  if (!slow_lately) own_thread_.reset();
  if (!slow_lately || !slow || own_thread_) return;
  try {
    own_thread_ = std::make_unique<asio::thread_pool>(1);
  } catch (const boost::system::system_error& fault) {
    spdlog::error("session {} is slow, and there is no thread for it: {}", name_, fault.what());
  }
}

void RoomRunner::StartWaitingWork() {
  working_ = true;
  auto all = [this, pieces = std::exchange(waiting_, {})]() mutable {
    for (const auto& piece : std::exchange(pieces, {})) Survives(piece);
  };
  auto finish = [self = shared_from_this()](const Outcome& outcome) { self->Finish(outcome); };
  if (!own_thread_) {
    asio::post(loop_.context(), [this, all = std::move(all), finish]() mutable {
      loop_.RunIsolated([&] { return RunRoomAfter(all); }, finish);
    });
    return;
  }
  // The room's own thread hands its reference to the runner back to the loop. Otherwise it might
  // destroy the runner, and so have to join itself.
  asio::post(*own_thread_, [this, all = std::move(all), finish = std::move(finish),
                            loop = asio::make_work_guard(loop_.context())]() mutable {
    const Outcome outcome = RunRoomAfter(all);
    asio::post(loop.get_executor(), [finish = std::move(finish), outcome] { finish(outcome); });
  });
}

std::shared_ptr<RoomRunner> RoomRunner::Start(const std::string& name, Registry& registry) {
  EventLoop& loop = registry.threads().ForRoom();
  const auto runner = std::make_shared<RoomRunner>(name, registry.usage().metrics, loop);
  // The weak pointer is locked only on the loop, so that the posting thread can never be the one to
  // destroy the room.
  runner->room_ = registry.hosting().NewRoom(
      name, registry.options(), registry.usage(),
      [weak = std::weak_ptr(runner), &loop](std::function<void()> work) {
        asio::post(loop.context(), [weak, work = std::move(work)]() mutable {
          const auto self = weak.lock();
          if (!self) return;
          self->Dispatch([&stopped = self->stopped_, work = std::move(work)] {
            if (!stopped) work();
          });
        });
      });
  return runner;
}

void RoomRunner::Join(std::shared_ptr<Client> client, v1::Hello hello) {
  Post([this, client = std::move(client), hello = std::move(hello)]() mutable {
    if (stopped_) return client->Close(Stopping());
    room_->Join(client, std::move(hello), WallClock::now());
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

void RoomRunner::Describe(v1::Role role, Told told, bool with_past) {
  Post([this, role, with_past, told = std::move(told)] {
    if (stopped_) return told(nullptr, Stopping());
    with_past ? room_->Recall(role, told, WallClock::now())
              : room_->Describe(role, told, WallClock::now());
  });
}

void RoomRunner::TakeUp(const Unfinished& unfinished) {
  Post([this, unfinished] { room_->TakeUp(unfinished, WallClock::now()); });
}

void RoomRunner::Adopt(bool is_new) {
  Post([this, is_new] {
    if (!stopped_) room_->Adopt(is_new, WallClock::now());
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
    self->Dispatch([] {});
  });
}

}  // namespace camdirector
