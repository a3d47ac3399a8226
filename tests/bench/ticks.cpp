// Ticks with no I/O: their time, their allocations, and the memory that their session holds.
#include <benchmark/benchmark.h>
#include <malloc.h>
#include <spdlog/spdlog.h>

#include "host/clients/toml_forms.h"
#include "host/rooms/local_room.h"
#include "load/play.h"
#include "session/keyframe.h"

namespace {

size_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

namespace camdirector::bench {
namespace {

constexpr int kSecondsToSettle = 14;  // past the delay, until old history is being dropped

/// Drops each message as soon as it is flushed.
class Sink final : public Client {
 public:
  size_t poses = 0;

 private:
  void Wake() override {
    do {
      poses += outbox().Take(batch_);
      batch_.clear();
    } while (!outbox().Rest());
  }
  void OnClosing(const Refusal& reason) override { throw Refusal(reason); }

  std::vector<Bytes> batch_;
};

/// A room on a simulated clock, so that the time of each tick can be taken alone.
class Bench {
 public:
  Bench(const Play& play, int spectators) : play_(play) {
    room_.Join(game_, play.Hello("bench").hello(), now_);
    for (int id = 1; id <= play.entities; ++id)
      room_.Receive(*game_, {Play::Spawn(id)}, [] {}, now_);
    v1::Hello hello;
    hello.set_role(v1::ROLE_SPECTATOR);
    v1::ClientMessage subscribe;
    subscribe.mutable_subscribe()->set_feed("program");
    for (int i = 0; i < spectators; ++i) {
      room_.Join(spectators_.emplace_back(std::make_shared<Sink>()), hello, now_);
      room_.Receive(*spectators_.back(), {subscribe}, [] {}, now_);
    }
    while (static_cast<double>(snapshots_) / play.rate < play.delay + kSecondsToSettle) Tick();
    intake = {};
    tick_allocations = 0;
  }

  Seconds Tick() {
    while (true) {
      const WallTime next = After(start_, Seconds(snapshots_) / play_.rate);
      now_ = std::min(next, wake_);
      if (now_ == next) Publish();
      const size_t before = allocations;
      const WallTime start = WallClock::now();
      wake_ = room_.Run(now_);
      const Seconds cost = WallClock::now() - start;
      tick_allocations += allocations - before;
      if (room_.ticks_run() > 0) return cost;
    }
  }

  size_t poses() const { return spectators_.empty() ? 0 : spectators_.back()->poses; }

  Seconds intake{0};
  size_t tick_allocations = 0;

 private:
  void Publish() {
    std::vector messages{play_.Snapshot(snapshots_++)};
    const WallTime start = WallClock::now();
    room_.Receive(*game_, std::move(messages), [] {}, now_);
    intake += WallClock::now() - start;
  }

  Play play_;
  HostOptions options_;
  Usage usage_;
  LocalRoom room_{"bench", options_, usage_};
  std::shared_ptr<Sink> game_ = std::make_shared<Sink>();
  std::vector<std::shared_ptr<Sink>> spectators_;
  WallTime start_ = WallTime() + std::chrono::hours(1);
  WallTime now_ = start_;
  WallTime wake_ = kNever;
  int64_t snapshots_ = 0;
};

size_t HeapBytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

void Tick(benchmark::State& state) {
  spdlog::set_level(spdlog::level::warn);
  const auto argument = [&](size_t index) { return static_cast<int>(state.range(index)); };
  const size_t heap_before = HeapBytes();
  Bench bench({argument(0), argument(1), argument(2), static_cast<double>(argument(3))},
              argument(4));
  const size_t poses_before = bench.poses();
  for ([[maybe_unused]] auto turn : state) state.SetIterationTime(bench.Tick().count());
  const auto ticks = static_cast<size_t>(state.iterations());
  if (argument(4) > 0 && bench.poses() - poses_before != ticks)
    state.SkipWithError("a tick had no pose");
  const auto per_tick = benchmark::Counter::kAvgIterations;
  state.counters["allocations"] = {static_cast<double>(bench.tick_allocations), per_tick};
  state.counters["intake_us"] = {bench.intake.count() * 1e6, per_tick};
  state.counters["heap_kb"] = static_cast<double>(HeapBytes() - heap_before) / 1e3;
}

/// One retarget, alone. An operator would also get the whole config again on the next tick.
void Retarget(benchmark::State& state) {
  Session session(
      ConfigOf(Play{8, static_cast<int>(state.range(0))}.Hello("bench").hello().config(), {}), 1,
      {});
  session.Apply(JoinEntry(1, v1::ROLE_OPERATOR, Axes::kUnity));
  v1::LogEntry entry = MessageEntry(1, {});
  v1::Retarget& retarget = *entry.mutable_message()->mutable_retarget();
  retarget.set_camera(session.config()->cameras().rbegin()->name());
  retarget.mutable_targets()->add_ids(1);
  for ([[maybe_unused]] auto turn : state) {
    retarget.mutable_targets()->set_ids(0, 1 + retarget.targets().ids(0) % 8);
    session.Apply(entry);
    session.TakeNotices();
  }
}

BENCHMARK(Retarget)->ArgName("cameras")->Arg(8)->Arg(250)->Unit(benchmark::kMicrosecond);

BENCHMARK(Tick)
    ->ArgNames({"entities", "cameras", "rate", "delay", "spectators"})
    ->ArgsProduct({{10, 100, 1000}, {10}, {60}, {0}, {0}})
    ->Args({100, 10, 30, 0, 0})
    ->ArgsProduct({{100}, {25, 250}, {60}, {0}, {0}})
    ->ArgsProduct({{100}, {10}, {60}, {9, 90, 900}, {0}})
    ->Args({100, 10, 60, 0, 1000})
    ->Iterations(6000)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace camdirector::bench
