#include "formats/files/temporaries.h"

#include <stdatomic.h>
#include <stddef.h>

enum { MOST_TEMPORARIES = 8 };

static _Atomic(const char *) paths[MOST_TEMPORARIES];

static void replace(const char *old, const char *path) {
    for (size_t i = 0; i < MOST_TEMPORARIES; i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&paths[i], &expected, path))
            return;
    }
}

void temporaries_add(const char *path) { replace(NULL, path); }
void temporaries_remove(const char *path) { replace(path, NULL); }

void temporaries_visit(int (*visit)(const char *path)) {
    for (size_t i = 0; i < MOST_TEMPORARIES; i++) {
        const char *path = paths[i];
        if (path)
            visit(path);
    }
}
