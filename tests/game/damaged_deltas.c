// Feeds the decoder whole and damaged messages, under the sanitisers. It exits with 0 if it gives
// back each whole state, never a wrong one, and recovers at the next key.
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "delta.h"

enum { kBytes = 3000, kMessages = 20000 };

static void Change(uint8_t* state) {
  const int kind = rand() % 10;
  if (kind == 0) {
    for (int i = 0; i < kBytes; ++i) state[i] = (uint8_t)rand();
  } else if (kind == 1) {
    for (int i = 0; i < kBytes; i += 2) state[i] ^= (uint8_t)(1 + rand() % 255);  // The most runs.
  } else if (kind == 2) {
    memset(state, 0, kBytes);
  } else {
    for (int i = rand() % 30; i > 0; --i) state[rand() % kBytes] = (uint8_t)rand();
  }
}

static void CheckDamageInTransit(DeltaEncoder* encoder, DeltaDecoder* decoder) {
  static uint8_t state[kBytes], copy[4 * kBytes];
  bool whole = true;
  int refused = 0;
  for (int n = 0; n < kMessages; ++n) {
    const bool key = n % 8 == 0;
    Change(state);
    size_t bytes;
    const void* const message = EncodeDelta(encoder, state, key, &bytes);
    memcpy(copy, message, bytes);
    const int damage = rand() % 24;
    whole = (whole || key) && damage > 2;
    if (damage == 0) continue;
    if (damage == 1) copy[(size_t)rand() % bytes] ^= (uint8_t)(1 << rand() % 8);
    if (damage == 2) bytes = (size_t)rand() % bytes;
    const void* const decoded = DecodeDelta(decoder, copy, bytes, key);
    assert(decoded ? memcmp(decoded, state, kBytes) == 0 : !whole);
    refused += !decoded;
  }
  assert(refused > kMessages / 10);
}

// These inflate, but their runs are noise, and some are longer than any state.
static void CheckNoise(DeltaDecoder* decoder) {
  static uint8_t runs[4 * kBytes], message[5 * kBytes];
  for (int n = 0; n < kMessages / 10; ++n) {
    z_stream stream = {.next_in = runs, .next_out = message + 4, .avail_out = sizeof message - 4};
    stream.avail_in = (uInt)(rand() % (n % 2 ? 40 : (int)sizeof runs));
    for (uInt i = 0; i < stream.avail_in; ++i) runs[i] = (uint8_t)(rand() % (2 << n % 8));
    deflateInit(&stream, 1);
    deflate(&stream, Z_SYNC_FLUSH);
    assert(!DecodeDelta(decoder, message, 4 + stream.total_out, true));
    deflateEnd(&stream);
  }
}

int main(void) {
  // A module keeps these for as long as it runs, so they have no function to free them.
  static DeltaEncoder* volatile encoder;
  static DeltaDecoder* volatile decoder;
  encoder = NewDeltaEncoder(kBytes);
  decoder = NewDeltaDecoder(kBytes);
  CheckDamageInTransit(encoder, decoder);
  CheckNoise(decoder);
  return 0;
}
