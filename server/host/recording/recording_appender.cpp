#include "host/recording/recording_appender.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <unistd.h>

namespace camdirector {

RecordingAppender::~RecordingAppender() {
  if (file_ >= 0) close(file_);
}

void RecordingAppender::Create() {
  for (int copy = 1; file_ < 0; ++copy) {
    path_ = copy == 1 ? stem_ + ".camrec" : fmt::format("{}.{}.camrec", stem_, copy);
    // The file is not world-readable, since it holds play that the delays still hide.
    file_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0640);
    if (file_ < 0 && errno != EEXIST)
      throw std::system_error(errno, std::generic_category(), path_);
  }
  flock(file_, LOCK_EX | LOCK_NB);  // a file system without locks still records
  spdlog::info("recording to {}", path_);
}

void RecordingAppender::Reopen(const std::string& path) {
  path_ = path;
  file_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file_ < 0) throw std::system_error(errno, std::generic_category(), "it cannot be written to");
  if (flock(file_, LOCK_EX | LOCK_NB) != 0)
    throw std::system_error(errno, std::generic_category(), "another server may be writing it");
}

void RecordingAppender::CutAt(uint64_t size) {
  size_ = static_cast<off_t>(size);
  if (ftruncate(file_, size_) != 0) throw std::system_error(errno, std::generic_category(), path_);
}

void RecordingAppender::Append(std::string_view bytes) {
  if (file_ < 0) Create();
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count = write(file_, rest.data(), rest.size());
    if (count >= 0) rest.remove_prefix(count);
    if (count >= 0 || errno == EINTR) continue;
    const std::error_code cause(errno, std::generic_category());
    // Remove the half-written block, or a reader would take the next block's bytes as its rest.
    if (ftruncate(file_, size_) != 0) size_ = lseek(file_, 0, SEEK_END);
    throw std::system_error(cause, path_);
  }
  size_ += std::ssize(bytes);
}

}  // namespace camdirector
