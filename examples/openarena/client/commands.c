#include "client/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* NextText(const char* text) { return text + strlen(text) + 1; }

int ListCommands(Commands* commands, const MatchStrings* shown, const World* next) {
  commands->first += commands->count;
  commands->changed_count = 0;
  for (int i = 0; i < kStringCount; ++i) {
    if (strcmp(StringAt(shown, i), StringAt(&next->strings, i)) != 0) {
      commands->changed[commands->changed_count++] = i;
    }
  }
  commands->count = commands->changed_count + 1;  // The scores come after the strings.
  for (const char* text = next->announcements; *text; text = NextText(text)) ++commands->count;
  return commands->first + commands->count;
}

static void AddWord(Commands* commands, const char* word, size_t length) {
  if (commands->text_bytes + length >= sizeof commands->text) return;
  memcpy(commands->text + commands->text_bytes, word, length);
  commands->text_bytes += length;
  commands->text[commands->text_bytes++] = '\0';
  ++commands->word_count;
}

static void AddNumber(Commands* commands, long number) {
  char word[24];
  AddWord(commands, word, (size_t)snprintf(word, sizeof word, "%ld", number));
}

// "scores", the number of players, both teams' scores, a time, and 15 numbers for each player.
static void WriteScores(Commands* commands, const World* world) {
  int order[kMaxPlayers], count = 0;  // best first
  for (int i = 0; i < kMaxPlayers; ++i) {
    if (!world->standings[i].connected) continue;
    int place = count++;
    for (; place > 0 && world->standings[order[place - 1]].score < world->standings[i].score;
         --place) {
      order[place] = order[place - 1];
    }
    order[place] = i;
  }
  AddWord(commands, "scores", strlen("scores"));
  AddNumber(commands, count);
  AddNumber(commands, strtol(StringAt(&world->strings, kStringFirstScore), NULL, 10));
  AddNumber(commands, strtol(StringAt(&world->strings, kStringSecondScore), NULL, 10));
  AddNumber(commands, 0);
  for (int i = 0; i < count; ++i) {
    const Standing* const standing = &world->standings[order[i]];
    const int numbers[15] = {order[i],
                             standing->score,
                             standing->ping,
                             standing->minutes,
                             0,
                             world->entities[order[i]].powerups};
    for (int j = 0; j < 15; ++j) AddNumber(commands, numbers[j]);
  }
}

// Passes on only the commands that show a text, which have the form: verb "text".
static void WriteAnnouncement(Commands* commands, const char* announcement) {
  static const char* const kVerbs[] = {"print", "cp", "chat"};
  for (size_t i = 0; i < sizeof kVerbs / sizeof *kVerbs; ++i) {
    const size_t length = strlen(kVerbs[i]);
    if (strncmp(announcement, kVerbs[i], length) != 0) continue;
    if (strncmp(announcement + length, " \"", 2) != 0) continue;
    const char* const text = announcement + length + 2;
    AddWord(commands, kVerbs[i], length);
    AddWord(commands, text, strcspn(text, "\""));
  }
}

void SelectCommand(Commands* commands, const World* next, int number) {
  commands->text_bytes = 0;
  commands->word_count = 0;
  int index = number - commands->first - 1;
  if (index < 0 || index >= commands->count) return;
  if (index < commands->changed_count) {
    AddWord(commands, "cs", strlen("cs"));
    AddNumber(commands, commands->changed[index]);
  } else if (index == commands->changed_count) {
    WriteScores(commands, next);
  } else {
    const char* text = next->announcements;
    for (; index > commands->changed_count + 1; --index) text = NextText(text);
    WriteAnnouncement(commands, text);
  }
}

void SelectWord(Commands* commands, const char* word) {
  commands->text_bytes = 0;
  commands->word_count = 0;
  AddWord(commands, word, strlen(word));
}

const char* CommandWord(const Commands* commands, int index) {
  if (index < 0 || index >= commands->word_count) return "";
  const char* word = commands->text;
  for (; index > 0; --index) word = NextText(word);
  return word;
}
