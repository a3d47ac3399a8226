/* Stands in for the wait between two frames of a game. */
#ifndef PACE_H
#define PACE_H

#ifdef _WIN32
#include <windows.h>
static inline void wait_ms(int milliseconds) { Sleep((DWORD)milliseconds); }
#else
#include <poll.h>
static inline void wait_ms(int milliseconds) { poll(NULL, 0, milliseconds); }
#endif

#endif /* PACE_H */
