#include "script/log.h"

#include <string.h>

enum { KEPT_LINES = 100000, KEPT_BYTES = 8 << 20, BYTES_PER_LINE = 100 };

typedef struct quota {
    double burst, per_step; /* in lines; a long one counts as several */
} quota;

static const quota OWNER_QUOTA = {2000, 10}, LEVEL_QUOTA = {60000, 200};

static void drop_oldest(engine *scripts) {
    log_state *log = &scripts->log;
    char *text = (char *)log->lines.items[log->oldest++].text;
    log->bytes -= strlen(text);
    memory_release(&scripts->allocator, text);
    if (log->oldest * 2 < log->lines.count)
        return;
    log->lines.count -= log->oldest;
    memmove(log->lines.items, log->lines.items + log->oldest, log->lines.count * sizeof *log->lines.items);
    log->oldest = 0;
}

static void add_line(const script *it, bool is_error, const char *text, size_t size) {
    engine *scripts = it->vm->engine;
    log_state *log = &scripts->log;
    char *copy = memory_allocate(&scripts->allocator, size + 1, 1);
    if (!copy ||
        !ARRAY_PUSH(&scripts->allocator, log->lines, (shove_log_line){copy, it->id, scripts->world->steps, is_error})) {
        memory_release(&scripts->allocator, copy);
        return;
    }
    for (size_t i = 0; i < size; i++)
        copy[i] = text[i] ? text[i] : '?';
    log->count++;
    log->bytes += size;
    while (log->lines.count - log->oldest > KEPT_LINES || log->bytes > KEPT_BYTES)
        drop_oldest(scripts);
    if (scripts->def.on_log)
        scripts->def.on_log(scripts->def.context, it->id, is_error, copy);
}

static void add_fault(const script *it, const char *where, const char *reason, const char *outcome) {
    const shove_world *world = it->vm->engine->world;
    const char *name = it->id == SHOVE_THE_WORLD ? NULL : shove_name(world, it->id);
    char whose[160], line[1024];
    if (name)
        snprintf(whose, sizeof whose, "the script of \"%.100s\"", name);
    else
        snprintf(whose, sizeof whose, "%s", it->id == SHOVE_THE_WORLD ? "the level's script" : "an object's script");
    snprintf(line, sizeof line, "%s%s%.600s; %s %s", where, *where ? ": " : "", reason, whose, outcome);
    add_line(it, true, line, strlen(line));
}

/* The log says once that a rate_limit has run out, and again only after it has grown back by half. */
static bool take_lines(const script *it, rate_limit *from, quota limit, double lines, const char *reason) {
    uint64_t step = it->vm->engine->world->steps;
    from->used = fmax(from->used - limit.per_step * (double)(step - from->step), 0);
    from->step = step;
    from->spent = from->spent && from->used > limit.burst / 2;
    if (from->used + lines <= limit.burst) {
        from->used += lines;
        return true;
    }
    if (!from->spent)
        add_fault(it, "", reason, "loses lines from the log");
    from->spent = true;
    return false;
}

static quota quota_of(const script *it) { return it->vm->account ? OWNER_QUOTA : LEVEL_QUOTA; }

void log_print(script *it, const char *text, size_t size) {
    size = size < LOG_LONGEST_LINE ? size : LOG_LONGEST_LINE;
    double lines = 1 + floor((double)size / BYTES_PER_LINE);
    quota all = quota_of(it);
    double part = it->vm->account || it->id == SHOVE_THE_WORLD ? 0.5 : 1.0 / 20;
    if (take_lines(it, &it->lines, (quota){all.burst * part, all.per_step * part}, lines, "it prints too much") &&
        take_lines(it, &it->vm->lines, all, lines, "its owner's scripts print too much"))
        add_line(it, false, text, size);
}

void log_fault(script *it, const char *where, const char *reason, const char *outcome) {
    if (take_lines(it, &it->vm->errors, quota_of(it), 1, "too many of its owner's scripts fail"))
        add_fault(it, where, reason, outcome);
}

void log_release(engine *scripts) {
    while (scripts->log.oldest < scripts->log.lines.count)
        drop_oldest(scripts);
    ARRAY_RELEASE(&scripts->allocator, scripts->log.lines);
}

static const log_state *log_of(const shove_world *world) {
    static const log_state EMPTY;
    const engine *scripts = world_engine(world);
    return scripts ? &scripts->log : &EMPTY;
}

size_t shove_log_count(const shove_world *world) { return log_of(world)->count; }

size_t shove_log_first(const shove_world *world) {
    const log_state *log = log_of(world);
    return log->count - (log->lines.count - log->oldest);
}

const shove_log_line *shove_log_at(const shove_world *world, size_t index) {
    const log_state *log = log_of(world);
    bool kept = index >= shove_log_first(world) && index < log->count;
    return kept ? &log->lines.items[log->lines.count - (log->count - index)] : NULL;
}
