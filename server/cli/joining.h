/* How `run` joins a cluster. */
#pragma once

#include "server/config/settings.h"

/* The default for its console and its lock. The caller's to free. */
char *joining_folder(const Joining *joining);

/* `listening` is where it takes clients. Port 0 in *mesh_address is replaced. cluster->mesh is the caller's
 * to close. */
bool joining_open_mesh(const Joining *joining, Address listening, Clustering *cluster, Address *mesh_address,
                       Log log, Error *error);
