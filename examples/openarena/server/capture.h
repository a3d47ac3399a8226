// Copies what spectators may see from the running game into a World.
#ifndef OPENARENA_SERVER_CAPTURE_H
#define OPENARENA_SERVER_CAPTURE_H

#include "server/game.h"
#include "world.h"

// Starts as zeros on each map.
typedef struct {
  World world;
  int32_t joined_ms[kMaxPlayers];
  char announcements[sizeof((World*)0)->announcements];  // since the last frame
  size_t announced_bytes;
} Capture;

// Keeps a command that the game sends to all clients, for the next frame.
void CaptureAnnouncement(Capture* capture, const char* command);

void CaptureFrame(Capture* capture, const Game* game, int32_t time_ms);

#endif  // OPENARENA_SERVER_CAPTURE_H
