#include "host/rooms/registry.h"

#include <boost/asio/post.hpp>

#include "host/recording/recording_thread.h"
#include "host/rooms/room_runner.h"

namespace camdirector {

Registry::Registry(HostOptions options, ThreadPool& threads, const std::string& record,
                   const MakeHosting& make_hosting)
    : options_(std::move(options)), threads_(threads) {
  if (!record.empty())
    recording_thread_ =
        std::make_unique<RecordingThread>(RecordingThread::InFolder(record), usage_.metrics);
  options_.recording_thread = recording_thread_.get();
  options_.stopwatches.wall = [] { return Seconds(WallClock::now().time_since_epoch()); };
  options_.stopwatches.cpu = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return Seconds(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec));
  };
  options_.in_background = [&threads](std::function<void()> work) {
    asio::post(threads.background(), std::move(work));
  };
  const std::lock_guard lock(mutex_);  // a cluster may open a room as soon as it is made
  hosting_ = make_hosting(*this);
}

Registry::~Registry() = default;

std::shared_ptr<RoomRunner> Registry::Open(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (stopped_) throw Stopping();
  return OpenLocked(name);
}

std::shared_ptr<RoomRunner> Registry::OpenLocked(const std::string& name) {
  if (runners_.size() >= sweep_at_) {
    std::erase_if(runners_, [](const auto& item) { return item.second.expired(); });
    sweep_at_ = 2 * runners_.size() + 16;
  }
  std::shared_ptr<RoomRunner> runner = runners_[name].lock();
  if (!runner) runners_[name] = runner = RoomRunner::Start(name, *this);
  return runner;
}

void Registry::OpenAll(std::function<void(const Rooms&)> opened) {
  hosting_->ListElsewhere([this, opened = std::move(opened)](const auto& elsewhere) {
    Rooms all;
    if (const std::lock_guard lock(mutex_); !stopped_) {
      for (const auto& [name, weak] : runners_) {
        if (auto runner = weak.lock()) all.push_back(std::move(runner));
      }
      for (const std::string& name : elsewhere) {
        if (runners_[name].expired()) all.push_back(OpenLocked(name));
      }
    }
    opened(all);
  });
}

void Registry::Stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  for (const auto& [name, weak] : runners_) {
    if (const auto runner = weak.lock()) runner->Stop();
  }
}

}  // namespace camdirector
