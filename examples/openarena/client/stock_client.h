// Has the game's stock client module draw a feed. That module asks the engine for the server's
// snapshots, strings and commands; here it is answered from the playback, and its view is replaced
// by the feed's camera.
#ifndef OPENARENA_CLIENT_STOCK_CLIENT_H
#define OPENARENA_CLIENT_STOCK_CLIENT_H

#include "client/playback.h"
#include "client/view.h"

// False if there is no world to draw, or the stock module gave up on it.
bool DrawWithStockClient(const Playback* playback, int64_t shown_us, const View* view);

// Draws the world of the frame just drawn through another camera, with no text and no sound.
void DrawAgain(const View* view);

// Also while it fades out.
bool IsScoreboardShown(void);

// Offers it a command that the user has typed or bound, such as +scores. True if it took it.
bool RunStockClientCommand(void);

// Call when the engine drops its map and all that was loaded for it.
void CloseStockClient(void);

#endif  // OPENARENA_CLIENT_STOCK_CLIENT_H
