// Decodes a feed's game data into the last few worlds, which are numbered as they come.
#ifndef OPENARENA_CLIENT_PLAYBACK_H
#define OPENARENA_CLIENT_PLAYBACK_H

#include <camdirector.h>

#include "delta.h"
#include "world.h"

// 1.6 s of the game. A client that draws less often than that misses some effects.
enum { kKeptWorlds = 32 };

// It starts as zeros, with a decoder.
typedef struct {
  DeltaDecoder* decoder;
  World worlds[kKeptWorlds];
  int first;       // The worlds from this number on follow each other. It changes at a restart.
  int due_end;     // One past the last world at or before the time shown.
  int end;         // One more than that, if the world to interpolate towards has come.
  bool has_ahead;  // The next data that is due has been decoded already.
} Playback;

// Takes the game data of the sample that has just been made.
void AdvancePlayback(Playback* playback, camdirector_client* client);

// NULL if that world has not come, is no longer kept, or was before a restart.
const World* WorldAt(const Playback* playback, int number);

#endif  // OPENARENA_CLIENT_PLAYBACK_H
