#include "formats/recording_file.h"

#include <zlib.h>

#include <boost/endian/conversion.hpp>
#include <filesystem>

#include "formats/text_file.h"

namespace camdirector {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMagic =
    "\x89"
    "CAMREC\n"sv;
constexpr std::string_view kMarker =
    "\xC5"
    "BLK"sv;
constexpr size_t kPrefixBytes = 24;
constexpr size_t kSearchBytes = 64 << 10;

uint32_t ChecksumOf(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void Append(std::string& bytes, uint32_t number) {
  boost::endian::native_to_little_inplace(number);
  bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

uint32_t NumberAt(std::string_view bytes, size_t offset) {
  return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(&bytes[offset]));
}

}  // namespace

uint64_t Block::end() const { return offset + kPrefixBytes + length; }

std::string RecordingSignature() {
  std::string bytes(kMagic);
  Append(bytes, kRecordingFormat);
  return bytes;
}

std::string BlockPrefix(BlockKind kind, uint32_t number, std::string_view payload) {
  std::string bytes(kMarker);
  for (const uint32_t field : {static_cast<uint32_t>(kind), number,
                               static_cast<uint32_t>(payload.size()), ChecksumOf(payload)})
    Append(bytes, field);
  Append(bytes, ChecksumOf(bytes));
  return bytes;
}

bool IsRecording(const std::string& path) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path, unreadable)) return false;
  std::string start(kMagic.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == kMagic || path.ends_with(".camrec");
}

BlockReader::BlockReader(const std::string& path) : path_(path) {
  stream_.rdbuf()->pubsetbuf(nullptr, 0);  // a seek reads only the prefixes
  stream_.open(path, std::ios::binary);
  std::error_code fault(stream_ ? 0 : errno, std::generic_category());
  if (!fault) size_ = std::filesystem::file_size(path, fault);
  if (fault) throw FileError(path, 0, "cannot be read: {}", fault.message());
  std::string bytes;
  next_ = RecordingSignature().size();
  const std::string_view signature = Fetch(0, next_, bytes);
  // Damage to the first bytes need not cost the rest.
  if (signature.size() < next_ || (!signature.starts_with(kMagic) && !BlockAt(next_))) {
    throw FileError(path, 0, "is not a recording, or has lost its start; serve --record makes one");
  }
  format_ = NumberAt(signature, kMagic.size());
}

std::string_view BlockReader::Fetch(uint64_t offset, size_t count, std::string& bytes) {
  bytes.resize(std::min<uint64_t>(count, size_ - std::min(offset, size_)));
  if (!stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes))) {
    throw FileError(path_, 0, "cannot be read at byte {}: {}", offset,
                    stream_.eof() ? "it has shrunk" : std::generic_category().message(errno));
  }
  return bytes;
}

std::optional<Block> BlockReader::BlockAt(uint64_t offset) {
  std::string bytes;
  const std::string_view prefix = Fetch(offset, kPrefixBytes, bytes);
  if (prefix.size() < kPrefixBytes || !prefix.starts_with(kMarker) ||
      NumberAt(prefix, 20) != ChecksumOf(prefix.substr(0, 20)))
    return std::nullopt;
  const Block block{static_cast<BlockKind>(std::min(NumberAt(prefix, 4), 255U)),
                    NumberAt(prefix, 8), offset, NumberAt(prefix, 12), NumberAt(prefix, 16)};
  if (block.length > kMostBlockBytes || offset + kPrefixBytes + block.length > size_)
    return std::nullopt;
  return block;
}

std::optional<Block> BlockReader::Next() {
  std::optional<Block> block = BlockAt(next_);
  std::string bytes;
  for (uint64_t start = next_; !block && start < size_; start += kSearchBytes) {
    const std::string_view window = Fetch(start, kSearchBytes + kMarker.size() - 1, bytes);
    for (size_t at = window.find(kMarker); !block && at != std::string_view::npos;
         at = window.find(kMarker, at + 1))
      block = BlockAt(start + at);
  }
  if (block) next_ = block->end();
  return block;
}

bool BlockReader::Read(const Block& block, std::string& payload) {
  return ChecksumOf(Fetch(block.offset + kPrefixBytes, block.length, payload)) == block.checksum;
}

}  // namespace camdirector
