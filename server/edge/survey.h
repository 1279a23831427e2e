/* What clients are told about the cluster: where else they may resume, and who owns the cells around them. */
#pragma once

#include "server/edge/state.h"

/* Those that take clients. */
SlotSet survey_other_edges(const Edge *edge);
/* Renews edge->edges_digest. */
void survey_tick(Edge *edge);
void survey_send_edges(Edge *edge, Client *client);

void survey_send_owners(Edge *edge, Client *client);
