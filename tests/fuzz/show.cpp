// A session with directors, templates and blends takes well-formed commands at any tick.
#include <fuzzer/FuzzedDataProvider.h>

#include "support/random_show.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr size_t kBytesInATurn = 8;
  FuzzedDataProvider input(data, size);
  camdirector::RunRandomShow([&](int count) { return input.ConsumeIntegralInRange(0, count - 1); },
                             static_cast<int>(size / kBytesInATurn));
  return 0;
}
