#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cluster/messages.h"

namespace camdirector {

// NATS limits a message's size, so messages travel and are stored in pieces. `Bus`, `LogWriter` and
// `TakeOver` split them; `Bus`, `LogReader` and `FetchLevel` join them.

/// Calls `send` with each serialised `Piece` of a message.
void SplitIntoPieces(std::string_view whole, uint64_t sender, uint64_t serial, size_t piece_bytes,
                     const std::function<void(const std::string&)>& send);

/// Joins one sender's pieces. It ignores a repeated piece, and drops a message that lacks one.
class Assembler {
 public:
  bool Begins(const node::Piece& piece) const { return piece.serial() > serial_; }

  /// Returns the whole message if this piece completes it.
  std::optional<std::string> Add(const node::Piece& piece);

 private:
  uint64_t serial_ = 0;
  uint32_t next_index_ = 0;
  std::string bytes_;
};

}  // namespace camdirector
