/* The fields that hold scripts. The world and objects have the same ones. */
#ifndef SHOVE_SYSTEMS_MAIL_FIELDS_H
#define SHOVE_SYSTEMS_MAIL_FIELDS_H

#include "world/fields/tables.h"

field_writer write_script;

/* clang-format off */
#define SCRIPT_ROWS(marks) \
    ATTRIBUTE("script.file", script_file, PLAIN(TEXT), EVERY, OPTIONAL | SHOVE_FIELD_FILE | (marks), STORE, \
              "A Lua file, relative to the level, which is read when the level is. It names the script in errors."), \
    ATTRIBUTE("script.source", script_source, PLAIN(TEXT), EVERY, OPTIONAL | LONG_TEXT | (marks), STORE, \
              "The script's Lua text, of up to 1 MiB.", .write = write_script),

#define SCRIPT_ATTRIBUTES() SCRIPT_ROWS(OWNER)
#define SCRIPT_SETTINGS() SCRIPT_ROWS(0)
/* clang-format on */

#endif
