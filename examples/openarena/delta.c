#include "delta.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

// A message is the checksum, and then the runs compressed. A run is a byte that counts the bytes to
// pass over, a byte that counts those that follow, and those bytes. The checksum is not compressed,
// since after a lost message zlib could then supply an earlier one.
enum { kChecksumBytes = 4, kLongestRun = 255 };

struct DeltaEncoder {
  z_stream stream;
  size_t state_bytes;
  uint8_t *state, *runs, *message;
};

struct DeltaDecoder {
  z_stream stream;
  size_t state_bytes;
  uint8_t *state, *runs;
  bool has_state;
};

// More than a message can take, compressed or not. At worst, every second byte is a run.
static size_t Capacity(size_t state_bytes) { return 2 * state_bytes + 1024; }

DeltaEncoder* NewDeltaEncoder(size_t state_bytes) {
  DeltaEncoder* const encoder =
      calloc(1, sizeof *encoder + state_bytes + 2 * Capacity(state_bytes));
  if (!encoder || deflateInit(&encoder->stream, Z_DEFAULT_COMPRESSION) != Z_OK) {
    free(encoder);
    return NULL;
  }
  encoder->state_bytes = state_bytes;
  encoder->state = (uint8_t*)(encoder + 1);
  encoder->runs = encoder->state + state_bytes;
  encoder->message = encoder->runs + Capacity(state_bytes);
  return encoder;
}

DeltaDecoder* NewDeltaDecoder(size_t state_bytes) {
  DeltaDecoder* const decoder = calloc(1, sizeof *decoder + state_bytes + Capacity(state_bytes));
  if (!decoder || inflateInit(&decoder->stream) != Z_OK) {
    free(decoder);
    return NULL;
  }
  decoder->state_bytes = state_bytes;
  decoder->state = (uint8_t*)(decoder + 1);
  decoder->runs = decoder->state + state_bytes;
  return decoder;
}

static void WriteChecksum(const uint8_t* state, size_t bytes, uint8_t out[kChecksumBytes]) {
  const uLong checksum = crc32_z(0, state, bytes);
  for (int i = 0; i < kChecksumBytes; ++i) out[i] = (uint8_t)(checksum >> 8 * i);
}

// Returns the end of what it wrote.
static uint8_t* WriteRuns(const uint8_t* old, const uint8_t* now, size_t bytes, uint8_t* out) {
  while (bytes > 0 && old[bytes - 1] == now[bytes - 1]) --bytes;
  for (size_t at = 0; at < bytes;) {
    uint8_t same = 0, changed = 0;
    for (; same < kLongestRun && old[at] == now[at]; ++at) ++same;
    for (; changed < kLongestRun && at < bytes && old[at] != now[at]; ++at) ++changed;
    *out++ = same;
    *out++ = changed;
    memcpy(out, now + at - changed, changed);
    out += changed;
  }
  return out;
}

static bool ApplyRuns(const uint8_t* runs, const uint8_t* end, uint8_t* state, size_t bytes) {
  size_t at = 0;
  while (end - runs >= 2) {
    at += *runs++;
    const uint8_t changed = *runs++;
    if (changed > end - runs || at + changed > bytes) return false;
    memcpy(state + at, runs, changed);
    runs += changed;
    at += changed;
  }
  return runs == end;
}

const void* EncodeDelta(DeltaEncoder* encoder, const void* state, bool key, size_t* message_bytes) {
  const size_t bytes = encoder->state_bytes;
  z_stream* const stream = &encoder->stream;
  if (key) {
    deflateReset(stream);
    memset(encoder->state, 0, bytes);
  }
  WriteChecksum(state, bytes, encoder->message);
  const uint8_t* const end = WriteRuns(encoder->state, state, bytes, encoder->runs);
  memcpy(encoder->state, state, bytes);

  stream->next_in = encoder->runs;
  stream->avail_in = (uInt)(end - encoder->runs);
  stream->next_out = encoder->message + kChecksumBytes;
  stream->avail_out = (uInt)Capacity(bytes) - kChecksumBytes;
  deflate(stream, Z_SYNC_FLUSH);
  *message_bytes = (size_t)(stream->next_out - encoder->message);
  return encoder->message;
}

const void* DecodeDelta(DeltaDecoder* decoder, const void* message, size_t message_bytes,
                        bool key) {
  const size_t bytes = decoder->state_bytes;
  z_stream* const stream = &decoder->stream;
  if (key) {
    inflateReset(stream);
    memset(decoder->state, 0, bytes);
  } else if (!decoder->has_state) {
    return NULL;
  }
  decoder->has_state = false;
  if (message_bytes < kChecksumBytes || message_bytes > Capacity(bytes)) return NULL;

  stream->next_in = (const uint8_t*)message + kChecksumBytes;
  stream->avail_in = (uInt)message_bytes - kChecksumBytes;
  stream->next_out = decoder->runs;
  stream->avail_out = (uInt)Capacity(bytes);
  // With no change there may be nothing to inflate, which zlib would call an error.
  if (stream->avail_in > 0 && inflate(stream, Z_SYNC_FLUSH) != Z_OK) return NULL;
  if (!ApplyRuns(decoder->runs, stream->next_out, decoder->state, bytes)) return NULL;
  uint8_t checksum[kChecksumBytes];
  WriteChecksum(decoder->state, bytes, checksum);
  decoder->has_state = memcmp(checksum, message, kChecksumBytes) == 0;
  return decoder->has_state ? decoder->state : NULL;
}
