// The text that this module adds to the game's picture, in the game's own font.
#ifndef OPENARENA_CLIENT_CAPTIONS_H
#define OPENARENA_CLIENT_CAPTIONS_H

#include <camdirector.h>

#include "engine.h"

// Names the subject, and marks a replay.
void DrawCaptions(const Display* display, const camdirector_frame* sample);

// Fills the screen with black and a line of text, while there is no picture.
void DrawNotice(const Display* display, const char* text);

#endif  // OPENARENA_CLIENT_CAPTIONS_H
