#pragma once

#include "cluster/log_writer.h"
#include "cluster/pieces.h"
#include "cluster/store.h"

namespace camdirector {

/// Sorts a session's stream into the chapters (stretches of its log) that count, for
/// `StoredSession`: each once, and none that an owner wrote after another had taken over.
class LogReader {
 public:
  struct Found {
    std::string chapter;            // serialised
    uint64_t sequence;              // of its first piece
    std::chrono::nanoseconds time;  // of that piece, on the NATS server's clock
    uint64_t last_sequence = 0;
  };

  explicit LogReader(Seconds lease_length) : lease_length_(lease_length) {}

  void Add(const Store::Stored& stored);

  /// The term of the last owner that wrote, and when it last did, on the NATS server's clock.
  uint64_t term() const { return term_; }
  std::chrono::nanoseconds time() const { return time_; }

  /// As in `Inheritance`.
  uint64_t identity() const { return identity_; }
  uint32_t generation() const { return generation_; }
  std::deque<Found>& chapters() { return chapters_; }

 private:
  Seconds lease_length_;
  uint64_t term_ = 0;
  std::chrono::nanoseconds time_{0};
  Assembler assembler_;
  Found begun_{};
  uint64_t identity_ = 0;
  uint32_t generation_ = 0;
  std::deque<Found> chapters_;
};

}  // namespace camdirector
