// Puts this module between the engine and another module, such as the game's stock one. The engine
// calls our vmMain, which calls the other; the other's calls to the engine come to a handler first.
#ifndef OPENARENA_WRAPPER_H
#define OPENARENA_WRAPPER_H

#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

// Calls the engine. It reads every argument as an intptr_t, but uses only the low half of an int.
extern intptr_t (*engine)(intptr_t number, ...);

// `call` is the call's number and then its arguments. An int has rubbish in its upper half.
typedef intptr_t (*CallHandler)(intptr_t* call);

// Loads the module anew, so that none of its state is left. Ends the program if it cannot.
void LoadWrapped(const char* path, CallHandler handler);

intptr_t CallWrapped(int command, int first, int second, int third);
intptr_t PassToEngine(const intptr_t* call);

// Prints a line on the game's console.
void Say(const char* format, ...) __attribute__((format(printf, 1, 2)));

#endif  // OPENARENA_WRAPPER_H
