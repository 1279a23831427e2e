#include "server/edge/doorman.h"

#include "common/base/duration.h"
#include "server/edge/allowance.h"

/* An account is besieged once guesses from everywhere have used up `at_account`. Even then each address has a
 * try, and the account's own has its usual ones, so strangers cannot lock its player out. */
static const Rate at_account = {30, MINUTE_MS};
static const Rate at_account_from_address = {10, MINUTE_MS};
static const Rate at_besieged_account_from_address = {1, 15 * MINUTE_MS};

enum { ABUSES_PER_BURST_OF_LOGINS = 4 };

typedef struct {
    uint64_t key;
    Allowance allowance;
} Count;

static int64_t wait_ms(const IdMap *counts, uint64_t key, Rate rate, int64_t now_ms) {
    const Count *count = id_map_get(counts, key);
    return count ? allowance_wait_ms(count->allowance, rate, now_ms) : 0;
}

static void spend(IdMap *counts, uint64_t key, Rate rate, int64_t how_many, int64_t now_ms) {
    if (!rate.burst) return;
    Count *count = id_map_get(counts, key);
    if (!count) {
        count = memory_alloc(1, sizeof *count);
        count->key = key;
        id_map_put(counts, key, count);
    }
    allowance_spend(&count->allowance, rate, how_many, now_ms);
}

static int64_t allow(IdMap *counts, uint64_t key, Rate rate, int64_t now_ms) {
    int64_t left_ms = wait_ms(counts, key, rate, now_ms);
    if (!left_ms) spend(counts, key, rate, 1, now_ms);
    return left_ms;
}

static Rate rate_for(const Doorman *doorman, Ipv4 address, uint32_t count, int64_t period_ms) {
    bool is_exempt = !address || (ipv4_is_local(address) && !doorman->policy.limits_loopback);
    return is_exempt || !count ? (Rate){0} : (Rate){count, period_ms / count};
}

static Rate login_rate(const Doorman *doorman, Ipv4 address) {
    return rate_for(doorman, address, doorman->policy.logins_per_minute, MINUTE_MS);
}

static Rate guess_rate(const Doorman *doorman, Ipv4 address) {
    return rate_for(doorman, address, doorman->policy.wrong_passwords_per_hour, HOUR_MS);
}

int64_t doorman_allow_login(Doorman *doorman, Ipv4 address, int64_t now_ms) {
    return allow(&doorman->logins, address, login_rate(doorman, address), now_ms);
}

int64_t doorman_allow_registration(Doorman *doorman, Ipv4 address, int64_t now_ms) {
    Rate rate = rate_for(doorman, address, doorman->policy.registrations_per_hour, HOUR_MS);
    return allow(&doorman->registrations, address, rate, now_ms);
}

void doorman_note_abuse(Doorman *doorman, Ipv4 address, int64_t now_ms) {
    Rate rate = login_rate(doorman, address);
    spend(&doorman->logins, address, rate, rate.burst / ABUSES_PER_BURST_OF_LOGINS, now_ms);
}

static uint64_t key_of_both(Ipv4 address, const Account *account) {
    return account->avatar.value << 32 | address;
}

static int64_t allow_guess_at(Doorman *doorman, Ipv4 address, const Account *account, int64_t now_ms) {
    bool is_besieged = wait_ms(&doorman->guesses_at, account->avatar.value, at_account, now_ms) != 0;
    Rate rate = is_besieged && address != account->address ? at_besieged_account_from_address
                                                           : at_account_from_address;
    int64_t left_ms = allow(&doorman->guesses_at_from, key_of_both(address, account), rate, now_ms);
    if (!left_ms && !is_besieged) spend(&doorman->guesses_at, account->avatar.value, at_account, 1, now_ms);
    return left_ms;
}

int64_t doorman_allow_guess(Doorman *doorman, Ipv4 address, const Account *account, int64_t now_ms) {
    Rate rate = guess_rate(doorman, address);
    int64_t left_ms = wait_ms(&doorman->guesses, address, rate, now_ms);
    if (!left_ms && account) left_ms = allow_guess_at(doorman, address, account, now_ms);
    if (!left_ms) spend(&doorman->guesses, address, rate, 1, now_ms);
    return left_ms;
}

void doorman_note_right_guess(Doorman *doorman, Ipv4 address, const Account *account, int64_t now_ms) {
    spend(&doorman->guesses, address, guess_rate(doorman, address), -1, now_ms);
    if (!account) return;
    spend(&doorman->guesses_at, account->avatar.value, at_account, -1, now_ms);
    free(id_map_remove(&doorman->guesses_at_from, key_of_both(address, account)));
}

/* Forgets those that are full again. */
static void sweep(IdMap *counts, int64_t now_ms) {
    IdMap kept = {0};
    size_t cursor = 0;
    for (Count *count; (count = id_map_next(counts, &cursor));) {
        if (count->allowance.empty_until_ms > now_ms) {
            id_map_put(&kept, count->key, count);
        } else {
            free(count);
        }
    }
    id_map_free(counts);
    *counts = kept;
}

static void sweep_all(Doorman *doorman, int64_t now_ms) {
    IdMap *all[] = {&doorman->logins, &doorman->registrations, &doorman->guesses, &doorman->guesses_at,
                    &doorman->guesses_at_from};
    for (size_t i = 0; i < COUNT_OF(all); i++) sweep(all[i], now_ms);
}

void doorman_tick(Doorman *doorman, int64_t now_ms) {
    if (now_ms < doorman->sweep_due_ms) return;
    doorman->sweep_due_ms = now_ms + MINUTE_MS;
    sweep_all(doorman, now_ms);
}

void doorman_free(Doorman *doorman) {
    sweep_all(doorman, INT64_MAX);
}
