#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "host/clients/wire.h"
#include "host/common/metrics.h"
#include "net/send_ring.h"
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

    void Clear();
  };

  WriteQueue(asio::io_context& context, Metrics& metrics) : context_(context), metrics_(metrics) {}

  /// Any thread may call it.
  void Add(std::shared_ptr<Connection> connection);

 private:
  /// After this many writes, ticks and reads on the same thread get their turn.
  static constexpr size_t kWritesAtOnce = 128;

  /// A write that is in the ring.
  struct Slot {
    std::shared_ptr<Connection> connection;
    std::string_view bytes;
    Scratch scratch;
  };

  void Drain();
  void Write(std::shared_ptr<Connection> connection);
  void Submit();

  asio::io_context& context_;
  Metrics& metrics_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Connection>> added_;
  bool draining_ = false;

  std::vector<std::shared_ptr<Connection>> taken_;
  size_t next_ = 0;  // of `taken_`
  std::unique_ptr<SendRing> ring_ = SendRing::Open(kWritesAtOnce);
  std::array<Slot, kWritesAtOnce> slots_;
  size_t used_slots_ = 0;
  size_t poses_ = 0;  // written and not yet counted in the metrics
};

}  // namespace camdirector
