#include "client/playback.h"

#include "wrapper.h"

const World* WorldAt(const Playback* playback, int number) {
  const bool kept =
      number >= playback->first && number < playback->end && number >= playback->end - kKeptWorlds;
  return kept ? &playback->worlds[number % kKeptWorlds] : NULL;
}

static void Forget(Playback* playback) { playback->first = playback->due_end = playback->end; }

static void Decode(Playback* playback, const camdirector_game_data* data) {
  const World* const decoded = DecodeDelta(playback->decoder, data->data, data->bytes, data->key);
  if (!decoded || (int64_t)decoded->time_ms * 1000 != data->time_us) {
    if (playback->first < playback->end) Say("the game's data is damaged; waiting for a key");
    Forget(playback);
    return;
  }
  World* const world = &playback->worlds[playback->end++ % kKeptWorlds];
  *world = *decoded;
  MakeSafe(world);
}

void AdvancePlayback(Playback* playback, camdirector_client* client) {
  camdirector_game_data data = CAMDIRECTOR_INIT(camdirector_game_data);
  while (camdirector_next_game_data(client, &data)) {
    if (data.restart) Forget(playback);
    if (data.restart || !playback->has_ahead) Decode(playback, &data);
    playback->has_ahead = false;
    playback->due_end = playback->end;
  }
  // The data ahead comes again when it is due, but the decoder can take it only once.
  if (!playback->has_ahead && camdirector_get_game_data_ahead(client, &data) && !data.restart) {
    Decode(playback, &data);
    playback->has_ahead = true;
  }
}
