// What a cache can hand to a spectator: the bytes of a segment.
#include <google/protobuf/stubs/logging.h>

#include "packing/pack.h"
#include "src/tick_queue.h"

namespace camdirector {
namespace {

void Play(std::string_view bytes) {
  try {
    v1::Pack pack = packing::Unpack(bytes);
    client::TickQueue queue;
    queue.Break(2, true);
    queue.Add(std::move(pack));
    queue.SkipThrough(3);
    while (queue.size() > 0) {
      if (!queue.TakeTick().back().has_frame()) std::abort();
    }
  } catch (const packing::Damaged&) {
    return;
  }
}

}  // namespace
}  // namespace camdirector

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const google::protobuf::LogSilencer silencer;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  camdirector::Play(bytes);
  camdirector::Play(camdirector::packing::Gzip(bytes));  // which gets it past the checksum
  return 0;
}
