/* A rate limit in one number. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Lets `burst` things through at once, and then one each `interval_ms`. {0} lets all through. */
typedef struct {
    int64_t burst, interval_ms;
} Rate;

/* {0} is full. */
typedef struct {
    int64_t empty_until_ms;
} Allowance;

/* How long until one more may pass; 0 if it may now. */
static inline int64_t allowance_wait_ms(Allowance allowance, Rate rate, int64_t now_ms) {
    int64_t wait_ms = allowance.empty_until_ms - now_ms - (rate.burst - 1) * rate.interval_ms;
    return rate.burst && wait_ms > 0 ? wait_ms : 0;
}

/* Whether or not there are that many left. A negative count gives them back. */
static inline void allowance_spend(Allowance *allowance, Rate rate, int64_t count, int64_t now_ms) {
    if (allowance->empty_until_ms < now_ms) allowance->empty_until_ms = now_ms;
    allowance->empty_until_ms += count * rate.interval_ms;
}

static inline bool allowance_take(Allowance *allowance, Rate rate, int64_t now_ms) {
    if (allowance_wait_ms(*allowance, rate, now_ms)) return false;
    allowance_spend(allowance, rate, 1, now_ms);
    return true;
}
