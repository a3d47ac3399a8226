#pragma once

#include <span>
#include <utility>
#include <vector>

#include "formats/text_file.h"

namespace tinygltf {
class Model;
}

namespace camdirector {

/// Parses the geometry of a glTF 2 file. Buffers in other files are read from its folder.
tinygltf::Model ParseGltf(const TextFile& file, bool binary);

/// A fault that is found after parsing, since tinygltf checks no index or range.
inline FileError BrokenGltf(const std::string& file, const std::string& cause) {
  return {file, 0, "is a broken glTF file: {}", cause};
}

template <typename T>
const T& GltfItem(const std::string& file, const std::vector<T>& items, int index,
                  std::string_view what) {
  if (index >= 0 && std::cmp_less(index, items.size())) return items[index];
  throw BrokenGltf(file, fmt::format("it has no {} {}", what, index));
}

}  // namespace camdirector
