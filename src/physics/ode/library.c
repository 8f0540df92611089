/* ODE's random seed and error handlers belong to the process. So one back end uses ODE at a
 * time, with its own seed and handlers, and puts back the host's when it leaves. */
#include "physics/ode/library.h"

#include <pthread.h>
#include <setjmp.h>

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static struct {
    unsigned long seed;
    dMessageFunction *on_error, *on_assertion, *on_message;
} host;
static _Thread_local jmp_buf *escape;

/* ODE aborts if this returns. */
static void on_failure(int number, const char *format, va_list values) {
    if (escape)
        longjmp(*escape, 1);
    if (host.on_assertion)
        host.on_assertion(number, format, values);
}

/* ODE prints a message only on the way to an assertion, or for a solver that is not used here. */
static void on_message(int number, const char *format, va_list values) {
    (void)number;
    (void)format;
    (void)values;
}

void ode_enter(ode_backend *self) {
    if (self->depth++)
        return;
    pthread_mutex_lock(&turn);
    host.seed = dRandGetSeed();
    host.on_error = dGetErrorHandler();
    host.on_assertion = dGetDebugHandler();
    host.on_message = dGetMessageHandler();
    dRandSetSeed(self->seed);
    dSetErrorHandler(on_failure);
    dSetDebugHandler(on_failure);
    dSetMessageHandler(on_message);
}

void ode_leave(ode_backend *self) {
    if (--self->depth)
        return;
    self->seed = dRandGetSeed();
    dRandSetSeed(host.seed);
    dSetErrorHandler(host.on_error);
    dSetDebugHandler(host.on_assertion);
    dSetMessageHandler(host.on_message);
    pthread_mutex_unlock(&turn);
}

bool ode_attempt(ode_backend *self, void (*task)(ode_backend *self)) {
    jmp_buf here;
    if (setjmp(here)) {
        escape = NULL;
        return false;
    }
    escape = &here;
    task(self);
    escape = NULL;
    return true;
}

/* Worlds share one threading implementation unless each is given its own. */
static bool make_world(ode_backend *self) {
    if (!dAllocateODEDataForThread((unsigned)dAllocateMaskAll) ||
        !(self->threading = dThreadingAllocateSelfThreadedImplementation()))
        return false;
    self->world = dWorldCreate();
    dWorldSetStepThreadingImplementation(self->world, dThreadingImplementationGetFunctions(self->threading),
                                         self->threading);
    dWorldSetERP(self->world, ERROR_REDUCTION);
    dWorldSetCFM(self->world, 0); /* any fixed softness would let a heavy enough body sink */
    self->space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    self->step_joints = dJointGroupCreate(0);
    return true;
}

shove_status ode_open(ode_backend *self) {
    if (!dCheckConfiguration("ODE_double_precision"))
        return SHOVE_UNSUPPORTED;
    ode_enter(self);
    bool started = dInitODE2(0), made = started && make_world(self);
    if (started && !made)
        dCloseODE();
    ode_leave(self);
    return made ? SHOVE_OK : SHOVE_OUT_OF_MEMORY;
}

void ode_close(ode_backend *self) {
    if (self->failed)
        return;
    ode_enter(self);
    dJointGroupDestroy(self->step_joints);
    dSpaceDestroy(self->space);
    dWorldDestroy(self->world);
    dThreadingFreeImplementation(self->threading);
    dCloseODE(); /* ODE counts these against dInitODE2 */
    ode_leave(self);
}
