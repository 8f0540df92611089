/* The temporary files that are being written, so that a program that must end at once can take them away. */
#ifndef SHOVE_FORMATS_FILES_TEMPORARIES_H
#define SHOVE_FORMATS_FILES_TEMPORARIES_H

/* The path is not copied. Any thread may call these. The list has room for the few that one program writes at once. */
void temporaries_add(const char *path);
void temporaries_remove(const char *path);

/* Safe in a signal handler. */
void temporaries_visit(int (*visit)(const char *path));

#endif
