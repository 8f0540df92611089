#include "formats/files/temporaries.h"

#include <stdatomic.h>
#include <stddef.h>

enum { PLACES = 8 };

static _Atomic(const char *) paths[PLACES];

static void replace(const char *old, const char *path) {
    for (size_t i = 0; i < PLACES; i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&paths[i], &expected, path))
            return;
    }
}

void unfinished_add(const char *path) { replace(NULL, path); }
void unfinished_drop(const char *path) { replace(path, NULL); }

void unfinished_visit(int (*visit)(const char *path)) {
    for (size_t i = 0; i < PLACES; i++) {
        const char *path = paths[i];
        if (path)
            visit(path);
    }
}
