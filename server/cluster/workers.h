#pragma once

#include <functional>
#include <memory>
#include <utility>

namespace camdirector {

/// Threads for calls that wait for NATS. Any thread may call it.
class Workers {
 public:
  using Post = std::function<void(std::function<void()>)>;

  explicit Workers(size_t threads);
  ~Workers();

  /// Work must not throw.
  void Run(std::function<void()> work);

  /// What is posted to one of these runs in order, one at a time.
  Post NewQueue();

  /// Waits for all work to be done.
  void Join();

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace camdirector
