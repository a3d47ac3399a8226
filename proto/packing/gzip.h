#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace camdirector::packing {

/// Bytes that should hold a pack do not. The text says why.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr size_t kMostUnzippedBytes = 256 << 20;

std::string Gzip(std::string_view bytes);

/// Throws `Damaged`.
std::string Gunzip(std::string_view zipped);

}  // namespace camdirector::packing
