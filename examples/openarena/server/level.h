// Turns a map's file into the triangles that camdirector takes for walls.
//
// What is drawn is not enough: a map's drawn faces have holes wherever no player can look, such as
// behind a teleporter. So the level is the map's solid blocks, which seal it, and also what hides
// the view without being such a block: curves, models, liquids and the faces of teleporters.
// What is not solid blocks only sight. Glass, grates and invisible barriers block only the camera.
#ifndef OPENARENA_SERVER_LEVEL_H
#define OPENARENA_SERVER_LEVEL_H

#include <camdirector.h>

// Replaces the session's level. False if the file is no map, or there is no memory.
bool PublishLevel(camdirector_client* client, const void* map_file, size_t bytes);

#endif  // OPENARENA_SERVER_LEVEL_H
