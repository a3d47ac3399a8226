// Any bytes are an error with a file name, or else a recording that can be read in every way.
#include "formats/recording.h"

#include <sys/mman.h>
#include <unistd.h>

#include "formats/recording_summary.h"
#include "formats/rerun.h"
#include "formats/reshoot.h"
#include "formats/text_file.h"

namespace camdirector {
namespace {

constexpr int kMostTicks = 300;

/// The same bytes with true checksums, or no change would get past those.
std::string Mended(std::string bytes) {
  const std::string empty = BlockPrefix(BlockKind::kRecords, 0, "");
  for (size_t at = 0; (at = bytes.find(empty.substr(0, 4), at)) != std::string::npos; ++at) {
    if (at + empty.size() > bytes.size()) break;
    std::array<uint32_t, 3> fields{};  // kind, number, length
    std::memcpy(fields.data(), &bytes[at + 4], sizeof(fields));
    const auto payload = std::string_view(bytes).substr(at + empty.size(), fields[2]);
    bytes.replace(at, empty.size(),
                  BlockPrefix(static_cast<BlockKind>(fields[0] & 0xFFU), fields[1], payload));
  }
  return bytes;
}

void ReadInEveryWay(const std::string& path) {
  Recording recording(path, [](const std::string& /*fault*/) {});
  Summarise(recording);
  for (const Span span : {Span(), Span{{1, std::chrono::seconds(3)}}}) {
    int ticks = 0;
    const ShowTick show = [&](const TickOutput& /*tick*/) { return ++ticks % kMostTicks != 0; };
    RunAgain(recording, Rerun::kOutputs, span, show);
    RunAgain(recording, Rerun::kAll, span, show);
    ShootAgain(recording, {recording.header().config()}, span, show);
  }
}

}  // namespace
}  // namespace camdirector

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const int file = memfd_create("recording", 0);
  const std::string path = "/proc/self/fd/" + std::to_string(file);
  const std::string given(data, data + size);
  std::ofstream(path, std::ios::binary) << (size % 8 == 0 ? given : camdirector::Mended(given));
  try {
    camdirector::ReadInEveryWay(path);
  } catch (const camdirector::FileError& error) {
    if (!std::string_view(error.what()).starts_with(path)) std::abort();
  }
  return 0;
}
