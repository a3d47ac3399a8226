#include "cluster/log_reader.h"

namespace camdirector {

void LogReader::Add(const Store::Stored& stored) {
  const node::Piece& piece = stored.piece;
  if (piece.sender() != term_) {
    // Terms start again if NATS loses its leases. No owner is left after so long a silence.
    const bool restarted = piece.serial() == kFenceSerial && stored.time - time_ > lease_length_;
    if (piece.sender() < term_ && !restarted) return;
    term_ = piece.sender();
    assembler_ = {};
  }
  time_ = stored.time;
  if (assembler_.Begins(piece)) begun_ = {"", stored.sequence, stored.time};
  const std::optional<std::string> whole = assembler_.Add(piece);
  node::Envelope envelope;
  if (!whole || !envelope.ParseFromString(*whole)) return;
  if (envelope.body().empty()) {
    ++generation_;
    return;
  }
  if (std::exchange(identity_, envelope.identity()) != envelope.identity()) chapters_.clear();
  generation_ = envelope.generation();
  begun_.last_sequence = stored.sequence;
  begun_.chapter = std::move(*envelope.mutable_body());
  chapters_.push_back(std::move(begun_));
}

}  // namespace camdirector
