/* The order in which a system's bodies are eliminated, and the blocks that its factor then has. */
#ifndef SHOVE_NATIVE_DIRECT_ORDER_H
#define SHOVE_NATIVE_DIRECT_ORDER_H

#include "physics/native/native.h"

typedef enum order_result { ORDER_FOUND, ORDER_TOO_DENSE, ORDER_OUT_OF_MEMORY } order_result;

/* Sorts the system's bodies, sets their places, and appends its columns and neighbours to the plan's. It gives up once
 * factoring would take more than `most_products` products of blocks. */
order_result system_order(native *self, system_plan *system, uint64_t most_products);

#endif
