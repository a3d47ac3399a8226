#pragma once

// The container of a recording. docs/recordings.md specifies it.

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

namespace camdirector {

inline constexpr uint32_t kRecordingFormat = 1;
inline constexpr size_t kMostBlockBytes = 1 << 30;

enum class BlockKind : uint8_t { kHeader = 1, kRecords, kKeyframe, kLevel, kShow, kStanding };

struct Block {
  BlockKind kind;
  uint32_t number;  // counts up from 0, so a missing block shows
  uint64_t offset;  // of its first byte in the file
  uint32_t length;  // of its payload
  uint32_t checksum;

  /// The offset after its last byte.
  uint64_t end() const;
};

std::string RecordingSignature();

/// What goes before a payload.
std::string BlockPrefix(BlockKind kind, uint32_t number, std::string_view payload);

/// By its first bytes. False for a pipe, which cannot be read twice.
bool IsRecording(const std::string& path);

/// Walks the blocks of a file, past any damage.
class BlockReader {
 public:
  /// Throws `FileError` if it is no recording.
  explicit BlockReader(const std::string& path);

  /// The next block that has a whole prefix and ends within the file. Empty at the end.
  std::optional<Block> Next();

  /// False if the payload is damaged.
  bool Read(const Block& block, std::string& payload);

  /// Goes on from a block.
  void Seek(const Block& block) { next_ = block.offset; }

  /// Goes on from the first block that starts at an offset or later.
  void Seek(uint64_t offset) { next_ = offset; }

  uint32_t format() const { return format_; }
  uint64_t size() const { return size_; }

  /// Where the last block that was found ends.
  uint64_t position() const { return next_; }

 private:
  std::optional<Block> BlockAt(uint64_t offset);
  std::string_view Fetch(uint64_t offset, size_t count, std::string& bytes);

  std::string path_;
  std::ifstream stream_;
  uint64_t size_ = 0;
  uint32_t format_ = 0;
  uint64_t next_ = 0;
};

}  // namespace camdirector
