#include "wrapper.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine.h"

enum { kCallWords = 14 };  // The longest call has a number and 13 arguments.

intptr_t (*engine)(intptr_t number, ...);

static void* library;
static CallHandler call_handler;
static intptr_t (*wrapped_main)(int command, int first, int second, int third);

// The engine calls this as it loads the module.
EXPORTED void dllEntry(intptr_t (*call)(intptr_t number, ...)) { engine = call; }

// No call says how many arguments it has, so this reads the most, as the engine itself does.
static intptr_t ReceiveCall(intptr_t number, ...) {
  intptr_t call[kCallWords] = {(int)number};
  va_list arguments;
  va_start(arguments, number);
  for (int i = 1; i < kCallWords; ++i) call[i] = va_arg(arguments, intptr_t);
  va_end(arguments);
  return call_handler(call);
}

void LoadWrapped(const char* path, CallHandler handler) {
  if (library) dlclose(library);
  library = dlopen(path, RTLD_NOW);
  void* const entry_symbol = library ? dlsym(library, "dllEntry") : NULL;
  void* const main_symbol = entry_symbol ? dlsym(library, "vmMain") : NULL;
  if (!main_symbol) {
    fprintf(stderr, "cannot load the game's module %s: %s\n", path, dlerror());
    exit(EXIT_FAILURE);
  }
  // ISO C has no cast from a pointer to data to a pointer to a function.
  void (*entry)(intptr_t (*)(intptr_t, ...));
  memcpy(&entry, &entry_symbol, sizeof entry);
  memcpy(&wrapped_main, &main_symbol, sizeof wrapped_main);
  call_handler = handler;
  entry(ReceiveCall);
}

intptr_t CallWrapped(int command, int first, int second, int third) {
  return wrapped_main(command, first, second, third);
}

intptr_t PassToEngine(const intptr_t* call) {
  return engine(call[0], call[1], call[2], call[3], call[4], call[5], call[6], call[7], call[8],
                call[9], call[10], call[11], call[12], call[13]);
}

void Say(const char* format, ...) {
  char message[900], line[1000];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  snprintf(line, sizeof line, "camdirector: %s\n", message);
  engine(kServerPrint, line);  // The client's call has the same number.
}
