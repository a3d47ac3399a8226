#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

struct io_uring;

namespace camdirector {

/// Makes many sends in one system call, through io_uring. None of them waits for its socket.
class SendRing {
 public:
  /// Null where the kernel or a sandbox does not allow it.
  static std::unique_ptr<SendRing> Open(unsigned most_sends);

  ~SendRing();

  /// The bytes must last until `Submit` returns.
  void Add(int socket, std::string_view bytes);

  /// For each send, in order: the bytes that its socket took, or the negative of an `errno`.
  std::span<const int> Submit();

 private:
  explicit SendRing(std::unique_ptr<io_uring> ring);

  std::unique_ptr<io_uring> ring_;
  std::vector<int> results_;
  unsigned added_ = 0;
};

}  // namespace camdirector
