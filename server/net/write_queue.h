#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "host/clients/wire.h"
#include "host/common/metrics.h"
#include "net/socket.h"

namespace camdirector {

class Connection;

/// The connections of one thread that have something to write; `ServerContext` keeps a queue for
/// each thread. A tick for a thousand connections wakes their thread once.
class WriteQueue {
 public:
  /// Buffers that the connections take turns to use, so that none keeps its own.
  struct Scratch {
    std::vector<Bytes> messages;
    std::string joined;
    size_t poses = 0;  // written and not yet counted in the metrics
  };

  WriteQueue(asio::io_context& context, Metrics& metrics) : context_(context), metrics_(metrics) {}

  /// Any thread may call it.
  void Add(std::shared_ptr<Connection> connection);

 private:
  void Drain();

  asio::io_context& context_;
  Metrics& metrics_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Connection>> added_;
  bool draining_ = false;

  std::vector<std::shared_ptr<Connection>> taken_;
  size_t next_ = 0;  // of `taken_`
  Scratch scratch_;
};

}  // namespace camdirector
