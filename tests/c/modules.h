/* Loads and unloads a game's module, on Linux or Windows. */
#ifndef MODULES_H
#define MODULES_H

#include <stdbool.h>

#ifdef _WIN32
#include <windows.h>

static inline void* load_module(const char* path) { return LoadLibraryA(path); }
static inline void* find_function(void* module, const char* name) {
  return (void*)(UINT_PTR)GetProcAddress(module, name);
}
static inline bool unload_module(void* module, const char* path) {
  return FreeLibrary(module) && GetModuleHandleA(path) == NULL;
}
#else
#include <dlfcn.h>

static inline void* load_module(const char* path) { return dlopen(path, RTLD_NOW); }
static inline void* find_function(void* module, const char* name) { return dlsym(module, name); }
static inline bool unload_module(void* module, const char* path) {
  return dlclose(module) == 0 && dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL;
}
#endif

#endif /* MODULES_H */
