/* The shortest move that takes some objects out of all others. */
#ifndef SHOVE_APP_CHECK_FREE_PLACE_H
#define SHOVE_APP_CHECK_FREE_PLACE_H

#include "app/check/probe.h"

typedef enum search_result { PLACE_FOUND, PLACE_NOT_FOUND, SEARCH_FAILED /* and reported */ } search_result;

/* Moves the query's probes as one, without turning them. It tries the way that contacts would push them, and a
 * number of straight lines. It passes through something anchored only where it finds no other way. */
search_result find_free_place(overlap_query *query, shove_vec3 *offset);

#endif
