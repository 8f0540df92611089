/* The system's threads: Windows's own, or POSIX's. */
#ifndef SHOVE_BASE_PLATFORM_THREADS_H
#define SHOVE_BASE_PLATFORM_THREADS_H

#include <stdbool.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

typedef HANDLE thread_handle;
typedef unsigned thread_result;
#define THREAD_CALL __stdcall

static inline bool thread_start(thread_handle *thread, thread_result(THREAD_CALL *run)(void *), void *argument) {
    *thread = (HANDLE)_beginthreadex(NULL, 0, run, argument, 0, NULL);
    return *thread != NULL;
}

static inline void thread_join(thread_handle thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline void thread_yield(void) { SwitchToThread(); }

/* A lock, and a place where its holder can sleep. */
typedef struct monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE alarm;
} monitor;

static inline void monitor_init(monitor *self) { *self = (monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT}; }
static inline void monitor_destroy(monitor *self) { (void)self; }
static inline void monitor_enter(monitor *self) { AcquireSRWLockExclusive(&self->lock); }
static inline void monitor_leave(monitor *self) { ReleaseSRWLockExclusive(&self->lock); }
static inline void monitor_sleep(monitor *self) { SleepConditionVariableSRW(&self->alarm, &self->lock, INFINITE, 0); }
static inline void monitor_wake_all(monitor *self) { WakeAllConditionVariable(&self->alarm); }
#else
#include <pthread.h>
#include <sched.h>

typedef pthread_t thread_handle;
typedef void *thread_result;
#define THREAD_CALL

static inline bool thread_start(thread_handle *thread, thread_result (*run)(void *), void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

static inline void thread_join(thread_handle thread) { pthread_join(thread, NULL); }
static inline void thread_yield(void) { sched_yield(); }

/* A lock, and a place where its holder can sleep. */
typedef struct monitor {
    pthread_mutex_t lock;
    pthread_cond_t alarm;
} monitor;

static inline void monitor_init(monitor *self) {
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->alarm, NULL);
}

static inline void monitor_destroy(monitor *self) {
    pthread_cond_destroy(&self->alarm);
    pthread_mutex_destroy(&self->lock);
}

static inline void monitor_enter(monitor *self) { pthread_mutex_lock(&self->lock); }
static inline void monitor_leave(monitor *self) { pthread_mutex_unlock(&self->lock); }
static inline void monitor_sleep(monitor *self) { pthread_cond_wait(&self->alarm, &self->lock); }
static inline void monitor_wake_all(monitor *self) { pthread_cond_broadcast(&self->alarm); }
#endif

/* Tells the processor that this thread is polling. */
static inline void thread_pause(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif
