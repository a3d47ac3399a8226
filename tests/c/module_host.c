/* An engine that loads and unloads a module six times. Every other time, its client stays open. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
  void* client = NULL;
  for (int step = 0; argc == 3 && step < 6; ++step) {
    void* module = dlopen(argv[1], RTLD_NOW);
    if (module == NULL) return fprintf(stderr, "%s\n", dlerror());
    void* (*publish_step)(void*, const char*, int) = NULL;
    void (*close_client)(void*) = NULL;
    *(void**)&publish_step = dlsym(module, "publish_step");
    *(void**)&close_client = dlsym(module, "close_client");
    client = publish_step(client, argv[2], step);
    if (client == NULL) return fprintf(stderr, "step %d was not delivered\n", step);
    if (step % 2 == 1) {
      close_client(client);
      client = NULL;
    }
    dlclose(module);
    if (dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) != NULL) return fprintf(stderr, "not unloaded\n");
  }
  return argc != 3;
}
