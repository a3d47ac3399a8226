#pragma once

#include <optional>
#include <span>
#include <string>

namespace camdirector {

/// Cuts a byte stream into length-prefixed messages, for `ServeTcp`'s connections. Its buffer grows
/// with what really arrives, not with what a length promises.
class Deframer {
 public:
  /// Returns free space for the next read. Earlier messages' bytes are no longer valid.
  std::span<char> Space();
  void Commit(size_t arrived);

  /// The length of the next message, as soon as that is known.
  std::optional<size_t> NextLength() const;

  /// The next message, if all of it is here.
  std::optional<std::string_view> Take();

  void Discard() { taken_ = filled_; }

 private:
  std::string buffer_;
  size_t taken_ = 0;
  size_t filled_ = 0;
  size_t read_size_ = 512;
};

}  // namespace camdirector
