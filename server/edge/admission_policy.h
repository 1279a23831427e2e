/* What a host decides about who gets in. {0} lets everybody register, and limits no address. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool invite_only;
    /* Clients in the host's own process need no password, and register as admins. Loopback does not count,
     * since a tunnel's callers come from there. */
    bool trusts_own_process;
    bool limits_loopback; /* Otherwise the three below do not apply to 127.0.0.0/8. */
    /* From one address: this many at once, and as many again in each period. 0 is no limit. */
    uint32_t logins_per_minute, wrong_passwords_per_hour, registrations_per_hour;
    uint32_t max_players; /* 0 is no limit. Moderators and admins get in all the same. */
} AdmissionPolicy;

#define DEFAULT_ADMISSION_POLICY                                                                             \
    ((AdmissionPolicy){                                                                                      \
        .logins_per_minute = 120, .wrong_passwords_per_hour = 60, .registrations_per_hour = 30})
