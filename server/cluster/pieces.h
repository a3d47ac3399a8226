#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cluster/messages.h"

namespace camdirector {

/// Calls `send` with each serialised `Piece` of a message.
void SplitIntoPieces(std::string_view whole, uint64_t sender, uint64_t serial, size_t piece_bytes,
                     const std::function<void(const std::string&)>& send);

/// Joins one sender's pieces. It passes over those that come again, and a message that lacks one.
class Assembler {
 public:
  bool Begins(const node::Piece& piece) const { return piece.serial() > serial_; }

  /// The whole message, with its last piece.
  std::optional<std::string> Add(const node::Piece& piece);

 private:
  uint64_t serial_ = 0;
  uint32_t next_index_ = 0;
  std::string bytes_;
};

}  // namespace camdirector
