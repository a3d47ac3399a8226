#include "cluster/pieces.h"

#include <utility>

namespace camdirector {

void SplitIntoPieces(std::string_view whole, uint64_t sender, uint64_t serial, size_t piece_bytes,
                     const std::function<void(const std::string&)>& send) {
  node::Piece piece;
  piece.set_sender(sender);
  piece.set_serial(serial);
  piece.set_count(std::max<size_t>((whole.size() + piece_bytes - 1) / piece_bytes, 1));
  for (uint32_t index = 0; index < piece.count(); ++index) {
    piece.set_index(index);
    piece.mutable_bytes()->assign(whole.substr(index * piece_bytes, piece_bytes));
    send(piece.SerializeAsString());
  }
}

std::optional<std::string> Assembler::Add(const node::Piece& piece) {
  if (Begins(piece)) *this = {};
  serial_ = std::max(serial_, piece.serial());
  if (piece.serial() != serial_ || piece.index() != next_index_) return std::nullopt;
  bytes_ += piece.bytes();
  if (++next_index_ != piece.count()) return std::nullopt;
  return std::exchange(bytes_, "");
}

}  // namespace camdirector
