#include "process.h"

#ifdef _WIN32
#include <windows.h>

// ntdll exports it, and Microsoft documents it, but no header declares it.
extern "C" BOOLEAN NTAPI RtlDllShutdownInProgress();
#endif

namespace camdirector::c {

#ifdef _WIN32
// A game's DLL may close its client while it is being unloaded. No thread can end during that, so
// waiting for one would hang. All clients therefore share a thread that never ends, and this DLL is
// pinned in memory for it.
std::shared_ptr<client::IoThread> SharedIoThread() {
  static const auto* const thread = new std::shared_ptr(std::make_shared<client::IoThread>());
  HMODULE self = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<LPCWSTR>(&thread), &self);
  return *thread;
}

bool ProcessIsEnding() { return RtlDllShutdownInProgress() != 0; }
#else
std::shared_ptr<client::IoThread> SharedIoThread() { return nullptr; }
bool ProcessIsEnding() { return false; }
#endif

}  // namespace camdirector::c
