// What this module draws over the game's picture: text in the game's own font, and a few marks.
#ifndef OPENARENA_CLIENT_CAPTIONS_H
#define OPENARENA_CLIENT_CAPTIONS_H

#include "client/view.h"

// Names the subject, marks a replay, and gives a player's own view a crosshair.
void DrawCaptions(const View* view);

// The same for a view in the corner, which also gets a border.
void DrawInsetCaptions(const View* view);

// Fills the screen with black and a line of text, while there is no picture.
void DrawNotice(const Display* display, const char* text);

#endif  // OPENARENA_CLIENT_CAPTIONS_H
