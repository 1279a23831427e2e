/* Computer players for one who plays offline. Each is a real client of the stand-alone host, comes for one
 * instance of a subgame, and goes when that ends or the player leaves it. */
#pragma once

#include "client/session/session.h"
#include "client/standalone/standalone.h"

enum { COMPANY_MAX = 12 };

typedef struct Company Company;

/* Borrows both. */
Company *company_create(Standalone *standalone, const Session *player);
void company_destroy(Company *company);

/* Takes in what the host has sent them, lets them play, and sends it their answers. */
void company_step(Company *company);

/* False for a NULL company, and for a game without a computer.lua. */
bool company_can_play(const Company *company, const char *game);
/* Whether the player is in that instance, and both it and the company have room for one more. */
bool company_can_call(const Company *company, uint64_t instance);
/* One more. It does nothing unless it can. */
void company_call(Company *company, uint64_t instance);
/* As many as make up the number that the game's computer.lua is written for. */
void company_fill(Company *company, uint64_t instance);
/* Those who are in it or on their way. */
size_t company_count(const Company *company, uint64_t instance);

/* Why one could not come or go on, as a sentence. False if there is nothing new. */
bool company_next_failure(Company *company, Error *failure);
