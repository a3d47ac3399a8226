#pragma once

#include <sys/types.h>

#include <string>

namespace camdirector {

/// Adds bytes to one recording's file, and holds a lock on it so that no other server takes it up.
/// Its calls throw `std::system_error`.
class RecordingAppender {
 public:
  /// The first `Append` makes a new file, whose path starts with `stem`.
  explicit RecordingAppender(std::string stem = "") : stem_(std::move(stem)) {}
  RecordingAppender(const RecordingAppender&) = delete;
  RecordingAppender& operator=(const RecordingAppender&) = delete;
  ~RecordingAppender();

  /// In place of a new file. Call `CutAt` before `Append`.
  void Reopen(const std::string& path);

  /// Removes what follows the last whole block, which ends at `size`.
  void CutAt(uint64_t size);

  /// If it cannot write them all, it writes none.
  void Append(std::string_view bytes);

 private:
  void Create();

  std::string stem_;
  std::string path_;
  int file_ = -1;
  off_t size_ = 0;
};

}  // namespace camdirector
