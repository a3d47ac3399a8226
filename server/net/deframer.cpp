#include "net/deframer.h"

#include <boost/endian/conversion.hpp>

#include "host/clients/wire.h"

namespace camdirector {
namespace {

/// A read's messages are handled in one go, while ticks on the same thread wait.
constexpr size_t kMostRead = 16 << 10;

}  // namespace

std::span<char> Deframer::Space() {
  buffer_.erase(0, taken_);
  filled_ -= std::exchange(taken_, 0);
  buffer_.resize(filled_ + read_size_);
  if (filled_ == 0 && buffer_.capacity() > 16 * kMostRead) buffer_.shrink_to_fit();
  return std::span(buffer_).subspan(filled_);
}

void Deframer::Commit(size_t arrived) {
  filled_ += arrived;
  if (arrived == read_size_) read_size_ = std::min(2 * read_size_, kMostRead);
}

std::optional<size_t> Deframer::NextLength() const {
  if (filled_ - taken_ < kLengthBytes) return std::nullopt;
  return boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(&buffer_[taken_]));
}

std::optional<std::string_view> Deframer::Take() {
  const std::optional<size_t> length = NextLength();
  if (!length || filled_ - taken_ - kLengthBytes < *length) return std::nullopt;
  const size_t start = taken_ + kLengthBytes;
  taken_ = start + *length;
  return std::string_view(buffer_).substr(start, *length);
}

}  // namespace camdirector
