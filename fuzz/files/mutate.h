/* Mutations that keep a file's structure, so that most inputs get past the syntax and into the reader. */
#ifndef SHOVE_FUZZ_FILES_MUTATE_H
#define SHOVE_FUZZ_FILES_MUTATE_H

#include "formats/json/json.h"

/* libFuzzer calls the first in place of its own mutator, which is the second. Each returns the new size. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

void chance_seed(unsigned seed);
/* Below `count`, or 0. */
size_t any_below(size_t count);
static inline bool one_in(size_t count) { return any_below(count) == 0; }
/* A finite number that is near the given one, or is where ranges and types end. */
double any_number(double old);

/* Changes a few numbers, indices or bytes of binary data, which may be packed at any alignment. */
size_t mutate_binary(uint8_t *data, size_t size, size_t room);

/* Offers a format the chance to give an object a member that it knows of. `role` is the name that the object, or its
 * list, has in its parent. */
typedef bool member_maker(json_t *object, const char *role);

/* Null if it is not JSON. */
json_t *parse_json(const uint8_t *data, size_t size);
/* `make_member` may be null. */
void mutate_json(json_t *document, member_maker *make_member);
/* While `make_member` runs: some text from the document. */
json_t *any_text(void);

#endif
