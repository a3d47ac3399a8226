// Puts a player's weapon where that player sees it. The stock module does so only for its own
// viewer, who cannot be two players at once, so this moves the weapon that it draws in the hands.
#ifndef OPENARENA_CLIENT_WEAPON_H
#define OPENARENA_CLIENT_WEAPON_H

#include "client/view.h"

// Call for each model that the stock module loads, with the engine's handle for it.
void NoteModel(const char* path, int handle);

// True for a weapon, its barrel and its flash.
bool IsWeaponPart(const SceneModel* model);

// Moves `weapon` to its place before the camera, and returns where that takes `part`.
SceneModel HeldInView(const SceneModel* part, const SceneModel* weapon, const View* view);

#endif  // OPENARENA_CLIENT_WEAPON_H
