#include "host/recording/recording_thread.h"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

namespace camdirector {
namespace {

constexpr std::chrono::milliseconds kWriteInterval{250};

}  // namespace

RecordingThread::Options RecordingThread::InFolder(const std::string& folder) {
  std::error_code fault;
  std::filesystem::create_directories(folder, fault);
  if (!fault && access(folder.c_str(), W_OK | X_OK) != 0)
    fault.assign(errno, std::generic_category());
  if (fault) {
    throw std::runtime_error(
        fmt::format("--record {}: cannot write there: {}", folder, fault.message()));
  }
  return {
      .open = [folder](const std::string& session) { return AppendToNewFile(folder, session); }};
}

std::shared_ptr<RecordingQueue> RecordingThread::Open(const std::string& session) {
  return Reopen(session, options_.open(session), 1);
}

std::shared_ptr<RecordingQueue> RecordingThread::Reopen(const std::string& session,
                                                        AppendBytes append, uint32_t next_block) {
  auto queue = std::make_shared<RecordingQueue>(options_.most_waiting_bytes);
  const std::lock_guard lock(mutex_);
  opened_.push_back({queue, RecordingWriter(session, std::move(append), metrics_, next_block)});
  return queue;
}

void RecordingThread::Run(const std::stop_token& stop) {
  std::list<Job> jobs;
  for (bool last_round = false; !last_round;) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, stop, kWriteInterval, [this] { return hurried_.exchange(false); });
      last_round = stop.stop_requested();
      jobs.splice(jobs.end(), opened_);
    }
    for (auto job = jobs.begin(); job != jobs.end();) {
      RecordingQueue::Taken taken = job->queue->Take();
      const bool last = taken.last;
      job->writer.Write(std::move(taken));
      job->queue->NoteWritten();
      job = last ? jobs.erase(job) : std::next(job);
    }
  }
}

}  // namespace camdirector
