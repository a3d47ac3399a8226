/* An engine that unloads a module twice, and then exits with it loaded and connected. */
#include <stdio.h>

#include "modules.h"

int main(int argc, char** argv) {
  for (int run = 0; argc == 3 && run < 3; ++run) {
    void* module = load_module(argv[1]);
    if (module == NULL) return fprintf(stderr, "%s cannot be loaded\n", argv[1]);
    bool (*connect_to)(const char*, const char*) = NULL;
    *(void**)&connect_to = find_function(module, "connect_to");
    const char session[] = {(char)('a' + run), '\0'};
    if (!connect_to(argv[2], session)) return fprintf(stderr, "run %d did not connect\n", run);
    if (run < 2 && !unload_module(module, argv[1])) return fprintf(stderr, "not unloaded\n");
  }
  return argc != 3;
}
