#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "host/recording/recording_writer.h"

namespace camdirector {

/// The one thread that writes every recording of a server. `Registry` owns it, and each `Recorder`
/// opens a queue to it. Any thread may call it.
class RecordingThread {
 public:
  struct Options {
    std::function<AppendBytes(const std::string& session)> open;
    size_t most_waiting_bytes = 32 << 20;  // of one session, for a slow disk
  };

  /// Makes the folder if need be. Throws `std::runtime_error` if it cannot be written to.
  static Options InFolder(const std::string& folder);

  /// The destructor writes whatever is still queued.
  RecordingThread(Options options, Metrics& metrics)
      : options_(std::move(options)), metrics_(metrics) {}

  std::shared_ptr<RecordingQueue> Open(const std::string& session);

  /// For a recording that has its header, and every block before that number.
  std::shared_ptr<RecordingQueue> Reopen(const std::string& session, AppendBytes append,
                                         uint32_t next_block);

  /// Asks for a write sooner than the next regular one.
  void Hurry() {
    hurried_ = true;
    wake_.notify_one();
  }

 private:
  struct Job {
    std::shared_ptr<RecordingQueue> queue;
    RecordingWriter writer;
  };

  void Run(const std::stop_token& stop);

  Options options_;
  Metrics& metrics_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::list<Job> opened_;
  std::atomic<bool> hurried_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { Run(stop); }};
};

}  // namespace camdirector
