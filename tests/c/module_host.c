/* An engine that loads and unloads a module six times. Every other time, its client stays open. */
#include <stdio.h>

#include "modules.h"

int main(int argc, char** argv) {
  void* client = NULL;
  for (int step = 0; argc == 3 && step < 6; ++step) {
    void* module = load_module(argv[1]);
    if (module == NULL) return fprintf(stderr, "%s cannot be loaded\n", argv[1]);
    void* (*publish_step)(void*, const char*, int) = NULL;
    void (*close_client)(void*) = NULL;
    *(void**)&publish_step = find_function(module, "publish_step");
    *(void**)&close_client = find_function(module, "close_client");
    client = publish_step(client, argv[2], step);
    if (client == NULL) return fprintf(stderr, "step %d was not delivered\n", step);
    if (step % 2 == 1) {
      close_client(client);
      client = NULL;
    }
    if (!unload_module(module, argv[1])) return fprintf(stderr, "not unloaded\n");
  }
  return argc != 3;
}
