#include "host/segments/segment_store.h"

#include "host/segments/segment_series.h"

namespace camdirector {

struct SegmentStore::Parts {
  explicit Parts(Registry& registry) : workshop{registry} {}

  /// Call it with the mutex locked. Throws `Refusal`.
  void CheckRoomFor(const SeriesOrder& order) const {
    if (stopped) throw Stopping();
    CheckLimit(workshop.registry.options().limits, &Limits::segment_series, series.size() + 1,
               "series of segments");
    const size_t of_session = std::ranges::count_if(
        series, [&](const auto& item) { return item.second->session() == order.session; });
    if (of_session < kMostSeriesInASession) return;
    throw Refusal(v1::CODE_BUSY,
                  "session {} has {} series of segments, the most allowed; have its spectators "
                  "ask for the same options",
                  Quoted(order.session), of_session);
  }

  SegmentSeries::Workshop workshop;
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<SegmentSeries>> series;
  bool stopped = false;
};

SegmentStore::SegmentStore(Registry& registry) : parts_(std::make_unique<Parts>(registry)) {}

SegmentStore::~SegmentStore() { Stop(); }

void SegmentStore::List(const SeriesOrder& order, const Answered& answered) {
  Ask(order.Name(), "", answered, [this, order, answered] { StartAndList(order, answered); });
}

void SegmentStore::Read(const std::string& path, const Answered& answered) {
  const auto unknown = [answered] {
    answered({.refusal = Refusal(v1::CODE_NOT_FOUND,
                                 "there is no such segment, or it is no longer kept; ask for the "
                                 "feed's list again")});
  };
  const std::string series = SeriesOfPath(path);
  series.empty() ? unknown() : Ask(series, path, answered, unknown);
}

void SegmentStore::Ask(const std::string& series, const std::string& path, const Answered& answered,
                       const std::function<void()>& unknown) {
  const auto unless_known = [](const std::function<void()>& fallback) {
    // The analyser does not see that the lambda's copy of `fallback` is freed with the lambda.
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks)
    return [fallback](bool known) {
      if (!known) fallback();
    };
  };
  const auto elsewhere = [this, series,
                          request = SegmentRequest{path, unless_known(unknown), answered}] {
    parts_->workshop.registry.hosting().segment_peers().Ask(series, request);
  };
  std::unique_lock lock(parts_->mutex);
  const auto found = parts_->series.find(series);
  if (found != parts_->series.end())
    return found->second->Ask({path, unless_known(elsewhere), answered});
  const bool stopped = parts_->stopped;
  lock.unlock();
  stopped ? answered({.refusal = Stopping()}) : elsewhere();
}

void SegmentStore::StartAndList(const SeriesOrder& order, const Answered& answered) {
  const std::string name = order.Name();
  const std::lock_guard lock(parts_->mutex);
  if (!parts_->series.contains(name)) {
    try {
      parts_->CheckRoomFor(order);
    } catch (const Refusal& refusal) {
      return answered({.refusal = refusal});
    }
    const auto series = std::make_shared<SegmentSeries>(order, parts_->workshop);
    parts_->series[name] = series;
    series->Start([&parts = *parts_, name] {
      const std::lock_guard retiring(parts.mutex);
      parts.series.erase(name);
    });
  }
  const auto again_if_retired = [this, order, answered](bool known) {
    if (!known) StartAndList(order, answered);
  };
  parts_->series[name]->Ask({"", again_if_retired, answered});
}

bool SegmentStore::in_use() {
  const std::lock_guard lock(parts_->mutex);
  return !parts_->series.empty();
}

void SegmentStore::Stop() {
  if (const std::lock_guard lock(parts_->mutex); !std::exchange(parts_->stopped, true)) {
    for (const auto& [name, series] : parts_->series) series->Stop();
  }
  parts_->workshop.cutters.join();
  parts_->workshop.slow_packer.join();
}

}  // namespace camdirector
