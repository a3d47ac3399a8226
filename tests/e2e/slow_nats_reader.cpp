// Preloaded, it holds nats.c's reading thread between finding a message's subscription and using
// it.

#include <dlfcn.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <string_view>
#include <thread>

namespace {

/// The first lock that `natsConn_processMsg` lets go of is that of its table of subscriptions.
bool FollowsTheLookup(void* caller) {
  static std::atomic<void*> after_lookup = nullptr;
  Dl_info found{};
  if (after_lookup == nullptr && dladdr(caller, &found) != 0 && found.dli_sname != nullptr &&
      std::string_view(found.dli_sname) == "natsConn_processMsg") {
    after_lookup = caller;
    std::fputs("the NATS reader is slowed\n", stderr);
  }
  return caller == after_lookup;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): it takes the place of the library's
extern "C" void natsMutex_Unlock(void* mutex) {
  static const auto unlock =
      reinterpret_cast<void (*)(void*)>(dlsym(RTLD_NEXT, "natsMutex_Unlock"));
  unlock(mutex);
  if (FollowsTheLookup(__builtin_return_address(0)))
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
}
