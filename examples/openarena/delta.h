// Turns a game's state into small messages, and back. It knows nothing of OpenArena: the state is
// any block of bytes of a fixed size.
//
// A message lists the runs of bytes that differ from the state before, or for a key from zeros. It
// is part of one zlib stream that starts anew at each key, and it has the new state's checksum.
#ifndef OPENARENA_DELTA_H
#define OPENARENA_DELTA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct DeltaEncoder DeltaEncoder;
typedef struct DeltaDecoder DeltaDecoder;

// These return NULL if there is no memory.
DeltaEncoder* NewDeltaEncoder(size_t state_bytes);
DeltaDecoder* NewDeltaDecoder(size_t state_bytes);

// The message lasts until the next call. The first must be a key.
const void* EncodeDelta(DeltaEncoder* encoder, const void* state, bool key, size_t* message_bytes);

// Takes each message once, in order. The state lasts until the next call. It is NULL for a message
// that is damaged or does not follow on, and then for all until the next key.
const void* DecodeDelta(DeltaDecoder* decoder, const void* message, size_t message_bytes, bool key);

#endif  // OPENARENA_DELTA_H
