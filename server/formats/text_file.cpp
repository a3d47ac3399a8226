#include "formats/text_file.h"

#include <google/protobuf/stubs/common.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace camdirector {
namespace {

void RefuseFrom(const TextFile& file, size_t first_bad_byte) {
  if (first_bad_byte >= file.text.size()) return;
  const auto good = std::string_view(file.text).substr(0, first_bad_byte);
  throw FileError(file.name, 1 + std::ranges::count(good, '\n'),
                  "is not UTF-8 text; save it as UTF-8");
}

}  // namespace

TextFile ReadTextFile(const std::string& path, size_t most_bytes) {
  const auto check_size = [&](size_t bytes) {
    if (bytes > most_bytes) throw FileError(path, 0, "is over the limit of {} bytes", most_bytes);
  };
  std::error_code unknown_size;  // a pipe has none
  const uintmax_t size = std::filesystem::file_size(path, unknown_size);
  if (!unknown_size) check_size(size);

  std::ifstream stream(path, std::ios::binary);
  TextFile file{.name = path};
  std::array<char, 65536> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    file.text.append(block.data(), stream.gcount());
    check_size(file.text.size());
  }
  if (!stream.eof()) {
    throw FileError(path, 0, "cannot be read: {}", std::generic_category().message(errno));
  }
  return file;
}

std::string_view WithoutByteOrderMark(const TextFile& file) {
  RefuseFrom(file, file.text.find('\0'));
  return std::string_view(file.text).substr(file.text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string_view Utf8Text(const TextFile& file) {
  RefuseFrom(file, google::protobuf::internal::UTF8SpnStructurallyValid(file.text));
  return WithoutByteOrderMark(file);
}

}  // namespace camdirector
