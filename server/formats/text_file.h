#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace camdirector {

/// A fault in a user's file. The message starts with the file's name and, if known, the line.
class FileError : public std::runtime_error {
 public:
  /// `line` counts from 1; 0 for the whole file.
  template <typename... Args>
  FileError(const std::string& file, size_t line, fmt::format_string<Args...> format,
            Args&&... args)
      : std::runtime_error((line > 0 ? fmt::format("{}:{}: ", file, line) : file + ": ") +
                           fmt::format(format, std::forward<Args>(args)...)) {}
};

struct TextFile {
  std::string name;  // for messages
  std::string text;
};

/// Refuses a file that cannot be read, or that is longer than `most_bytes`.
TextFile ReadTextFile(const std::string& path, size_t most_bytes);

/// Refuses a file with a zero byte, as in UTF-16.
std::string_view WithoutByteOrderMark(const TextFile& file);

/// The same, and it refuses any text that is not UTF-8.
std::string_view Utf8Text(const TextFile& file);

}  // namespace camdirector
