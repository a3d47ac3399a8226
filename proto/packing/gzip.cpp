#include "packing/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

namespace camdirector::packing {
namespace {

constexpr int kGzipWindow = MAX_WBITS + 16;  // zlib's way to ask for gzip's header and checksum
constexpr int kUsualMemoryLevel = 8;
constexpr size_t kHighestRatio = 1032;  // that deflate can reach

void Connect(z_stream& stream, std::string_view input, std::string& output) {
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = reinterpret_cast<Bytef*>(output.data());
  stream.avail_out = static_cast<uInt>(output.size());
}

}  // namespace

std::string Gzip(std::string_view bytes) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindow, kUsualMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string zipped(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
  Connect(stream, bytes, zipped);
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return zipped.substr(0, stream.total_out);
}

std::string Gunzip(std::string_view zipped) {
  if (zipped.size() < 4 || !zipped.starts_with("\x1f\x8b")) throw Damaged("it is not in gzip");
  size_t size = 0;  // its last four bytes, little-endian
  for (size_t i = 1; i <= 4; ++i)
    size = size << 8U | static_cast<unsigned char>(zipped[zipped.size() - i]);
  if (size > std::min(kMostUnzippedBytes, zipped.size() * kHighestRatio))
    throw Damaged("it is cut short, or too large");

  std::string bytes(size, '\0');
  z_stream stream{};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  Connect(stream, zipped, bytes);
  const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
  inflateEnd(&stream);
  if (!whole) throw Damaged("it is cut short, or fails its checksum");
  return bytes;
}

}  // namespace camdirector::packing
