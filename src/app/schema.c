/* shove schema: describes the level format. */
#include "formats/level/format/schema.h"

#include "app/command.h"

#ifdef SHOVE_HAS_SCRIPTS
#include "shove/script.h"

static void print_text(void *out, const char *text) { fputs(text, out); }

static int print_annotations(void) {
    shove_script_annotations(print_text, stdout);
    return EXIT_DONE;
}
#else
static int print_annotations(void) {
    wrong_usage(&SCHEMA_COMMAND, "--lua is not in this build, which was made without Lua");
    return EXIT_USAGE;
}
#endif

static int print_schema(char **arguments) {
    bool markdown = false, lua = false;
    const option options[] = {{"--markdown", .flag = &markdown}, {"--lua", .flag = &lua}, {NULL}};
    if (!parse_arguments(&SCHEMA_COMMAND, arguments, options, NULL) ||
        (markdown && lua && !wrong_usage(&SCHEMA_COMMAND, "give --markdown or --lua, not both")))
        return EXIT_USAGE;
    if (lua)
        return print_annotations();
    if (markdown) {
        level_reference(stdout);
        return EXIT_DONE;
    }
    json_t *schema = level_schema();
    if (!schema) {
        fputs("shove schema: out of memory\n", stderr);
        return EXIT_REFUSED;
    }
    json_write(stdout, schema);
    json_decref(schema);
    return EXIT_DONE;
}

const command SCHEMA_COMMAND = {
    "schema",
    "print a JSON Schema of level files, for editors",
    "Usage: shove schema [--markdown | --lua]\n"
    "Prints a JSON Schema with which editors complete and check level files.\n\n"
    "  --markdown   print a reference page of every field in its place\n"
    "  --lua        print the script API as annotations for the Lua Language Server in its place\n",
    print_schema,
};
