// The text commands that a game server would send with a snapshot: strings that have changed,
// messages and scores. They are made here from the worlds, so that none is early, late or lost.
#ifndef OPENARENA_CLIENT_COMMANDS_H
#define OPENARENA_CLIENT_COMMANDS_H

#include "world.h"

// The stock module runs all of one snapshot's commands before it asks for the next snapshot, so
// only those are kept. This starts as zeros.
typedef struct {
  int first, count;  // in the stock module's numbering of commands
  int changed_count;
  int changed[kStringCount];
  char text[16384];  // the words of the command that is being run, each ended by a zero
  size_t text_bytes;
  int word_count;
} Commands;

// Lists the commands that lead from `shown` to `next`. Returns the number of the last.
int ListCommands(Commands* commands, const MatchStrings* shown, const World* next);

// Makes one of them the command that is being run.
void SelectCommand(Commands* commands, const World* next, int number);

// The same for a command of one word, as if the user had typed it.
void SelectWord(Commands* commands, const char* word);

const char* CommandWord(const Commands* commands, int index);

#endif  // OPENARENA_CLIENT_COMMANDS_H
