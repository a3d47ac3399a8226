#include "host/thread_pool.h"

namespace camdirector {

ThreadPool::ThreadPool(size_t threads) : workers_(threads) {
  for (Worker& worker : workers_) worker.thread = std::thread([&worker] { worker.context.run(); });
}

void ThreadPool::Join() {
  for (Worker& worker : workers_) worker.guard.reset();
  for (Worker& worker : workers_) {
    if (worker.thread.joinable()) worker.thread.join();
  }
  // Work posted to a thread that had already finished holds objects of the other contexts.
  for (size_t ran = 1; ran > 0;) {
    ran = 0;
    for (Worker& worker : workers_) {
      worker.context.restart();
      ran += worker.context.poll();
    }
  }
}

}  // namespace camdirector
