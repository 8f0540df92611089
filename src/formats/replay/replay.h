/* A replay is lines of JSON, each an object that is known by its first member. docs/saves.md lists them. */
#ifndef SHOVE_FORMATS_REPLAY_REPLAY_H
#define SHOVE_FORMATS_REPLAY_REPLAY_H

#include <stdbool.h>
#include <string.h>

#define REPLAY_MEMBER "shove_replay"

enum { REPLAY_VERSION = 1 };

static inline bool starts_as_replay(const char *text) {
    const char *key = "\"" REPLAY_MEMBER "\"";
    return strncmp(text + strspn(text, "{ \t\r\n"), key, strlen(key)) == 0;
}

#endif
