/* The `math` library. What C libraries round differently is worked out here, from + - * / and sqrt. */
#include "script/lib/maths.h"

#include "base/hash.h"
#include "base/math/trig.h"
#include "script/lib/natives.h"
#include "systems/mail/boxes.h"

#include <lualib.h>

static const double LN2 = 0.6931471805599453;

static double near_zero(double angle) { return fabs(angle) > 1e6 ? fmod(angle, 2 * PI) : angle; }

/* Near its peaks the sine comes from the cosine, so that it reaches 1 exactly and no more. */
static double from_twin(double value, double twin) {
    return fabs(value) > 0.9 ? copysign(sqrt(1 - twin * twin), value) : value;
}

double script_sin(double angle) {
    angle = near_zero(angle);
    double sine = trig_sin(angle);
    return from_twin(sine, fabs(sine) > 0.9 ? trig_cos(angle) : 0) + 0.0;
}

double script_cos(double angle) {
    angle = near_zero(angle);
    double cosine = trig_cos(angle);
    return from_twin(cosine, fabs(cosine) > 0.9 ? trig_sin(angle) : 0) + 0.0;
}

double script_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    if (y != 0 && fabs(x) == fabs(y))
        return copysign(x > 0 ? PI / 4 : 3 * PI / 4, y);
    return trig_atan2(y, x);
}

/* Taylor's series, after taking out the nearest power of two. The logarithm of 2 is split to keep the rest exact. */
static double exponential(double x) {
    if (!(fabs(x) < 746))
        return x > 0 ? INFINITY : x < 0 ? 0 : NAN;
    double twos = floor(x / LN2 + 0.5), sum = 1;
    double rest = x - twos * 0.693147180369123816490 - twos * 1.90821492927058770002e-10;
    for (int k = 16; k >= 1; k--)
        sum = 1 + sum * rest / k;
    return ldexp(sum, (int)twos);
}

/* The series of atanh((m - 1) / (m + 1)), for a mantissa m near 1. */
static double logarithm(double x) {
    if (!(x > 0 && x < INFINITY))
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    int twos = 0;
    double mantissa = frexp(x, &twos), sum = 0;
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        twos--;
    }
    double s = (mantissa - 1) / (mantissa + 1);
    for (int k = 25; k >= 1; k -= 2)
        sum = 1.0 / k + sum * s * s;
    return twos * LN2 + 2 * s * sum;
}

/* A whole power of the base gives a whole number. */
static double logarithm_to(double x, double base) {
    double ratio = logarithm(x) / logarithm(base), whole = floor(ratio + 0.5), power = 1;
    if (!(fabs(ratio - whole) < 1e-12 && fabs(whole) < 1100))
        return ratio;
    for (int left = (int)fabs(whole); left; left /= 2) {
        power *= left % 2 ? base : 1;
        base *= base;
    }
    return (whole < 0 ? 1 / power : power) == x ? whole : ratio;
}

static int push_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static double other_side(double x) { return sqrt((1 - x) * (1 + x)); }

static int math_sin(lua_State *L) { return push_number(L, script_sin(luaL_checknumber(L, 1))); }
static int math_cos(lua_State *L) { return push_number(L, script_cos(luaL_checknumber(L, 1))); }
static int math_exp(lua_State *L) { return push_number(L, exponential(luaL_checknumber(L, 1))); }

static int math_tan(lua_State *L) {
    double angle = luaL_checknumber(L, 1);
    return push_number(L, script_sin(angle) / script_cos(angle));
}

static int math_asin(lua_State *L) {
    double sine = luaL_checknumber(L, 1);
    return push_number(L, script_atan2(sine, other_side(sine)));
}

static int math_acos(lua_State *L) {
    double cosine = luaL_checknumber(L, 1);
    return push_number(L, script_atan2(other_side(cosine), cosine));
}

static int math_atan(lua_State *L) {
    return push_number(L, script_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return push_number(L, lua_isnoneornil(L, 2) ? logarithm(x) : logarithm_to(x, luaL_checknumber(L, 2)));
}

/* A script's state lies with its mailbox, so a save keeps it. Once its object is gone, the call has one of its own. */
static uint64_t *random_state(lua_State *L) {
    engine *scripts = engine_of(L);
    script *it = scripts->call.script;
    mailbox *box = it->retired ? NULL : mailbox_find(scripts->world, it->id);
    uint64_t *state = box ? &box->random : &it->last_random;
    if (!*state)
        *state = hash_word(hash_number(box != NULL, scripts->world->def.seed), it->id) | 1;
    return state;
}

/* SplitMix64, after Steele, Lea and Flood. */
static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static int math_random(lua_State *L) {
    int count = lua_gettop(L);
    if (count > 2)
        script_fail(L, "wrong number of arguments");
    if (!count)
        return push_number(L, (double)(next_random(random_state(L)) >> 11) * 0x1p-53);
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    bool any = count == 1 && high == 0;
    luaL_argcheck(L, any || low <= high, count, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low, mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0, drawn = 0;
    do
        drawn = next_random(random_state(L)) & mask;
    while (drawn > span);
    drawn += (uint64_t)low;
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

/* With no seed, it goes back to the script's own stream. */
static int math_randomseed(lua_State *L) {
    uint64_t state = 0;
    for (int index = 1; index <= 2 && !lua_isnoneornil(L, index); index++) {
        double number = luaL_checknumber(L, index);
        lua_Integer whole = lua_tointeger(L, index);
        state = (whole ? hash_word(state, (uint64_t)whole) : hash_number(state, isnan(number) ? 0 : number)) * 2 + 1;
    }
    *random_state(L) = state;
    return 0;
}

static const native MATH_NATIVES[] = {{"abs", call_stock},
                                      {"acos", math_acos, 12},
                                      {"asin", math_asin, 12},
                                      {"atan", math_atan, 12},
                                      {"ceil", call_stock},
                                      {"cos", math_cos, 12},
                                      {"deg", call_stock},
                                      {"exp", math_exp, 12},
                                      {"floor", call_stock},
                                      {"fmod", call_stock, 4},
                                      {"log", math_log, 12},
                                      {"max", call_stock},
                                      {"min", call_stock},
                                      {"modf", call_stock},
                                      {"rad", call_stock},
                                      {"random", math_random, 2},
                                      {"randomseed", math_randomseed},
                                      {"sin", math_sin, 12},
                                      {"sqrt", call_stock},
                                      {"tan", math_tan, 24},
                                      {"tointeger", call_stock},
                                      {"type", call_stock},
                                      {"ult", call_stock},
                                      {NULL}};

void open_maths(lua_State *L) {
    static const char *const CONSTANTS[] = {"huge", "maxinteger", "mininteger", "pi"};
    lua_pushcfunction(L, luaopen_math);
    lua_call(L, 0, 1);
    lua_newtable(L);
    add_stock_natives(L, MATH_NATIVES, -2);
    for (size_t i = 0; i < sizeof CONSTANTS / sizeof *CONSTANTS; i++) {
        lua_getfield(L, -2, CONSTANTS[i]);
        lua_setfield(L, -2, CONSTANTS[i]);
    }
    lua_setfield(L, -3, "math");
    lua_pop(L, 1);
}
