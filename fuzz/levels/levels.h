#ifndef SHOVE_FUZZ_LEVELS_LEVELS_H
#define SHOVE_FUZZ_LEVELS_LEVELS_H

#include "formats/json/json.h"

/* A hostile player can work out every checksum in a save, so the fuzzer does too. This gives the save's "resume" the
 * digest and the checksum that fit, and a world's hash of 0. False if there is no "resume". */
bool forge_seals(json_t *save);
/* While it is set, the hash of every world is 0. */
extern bool hashes_are_forged;

#endif
