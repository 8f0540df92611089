/* This instruction set's entry points. */
#include "physics/native/bodies/wide/commit.h"
#include "physics/native/direct/wide/solve.h"
#include "physics/native/iterative/wide/passes.h"
#include "physics/native/kernels.h"
#include "physics/native/loads/wide/relax.h"
#include "physics/native/narrow/wide/chunks.h"
#include "physics/native/narrow/wide/inner_pairs.h"

extern const native_kernels WIDE(native_table);
const native_kernels WIDE(native_table) = {.update_chunks = WIDE(update_chunks),
                                           .update_pairs = WIDE(update_pairs),
                                           .solve_group = WIDE(solve_group),
                                           .commit_results = WIDE(commit_results),
                                           .system_guess = WIDE(system_guess),
                                           .system_solve = WIDE(system_solve),
                                           .factor_welds = WIDE(factor_welds),
                                           .relax_welds = WIDE(relax_welds)};
