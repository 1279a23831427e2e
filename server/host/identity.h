/* The lasting key by which clients know a world. */
#pragma once

#include "common/base/error.h"
#include "common/net/greeting.h"

#define IDENTITY_FILE "identity.key"

/* From the data folder, which the caller has locked. It is made if the folder has none. */
bool identity_of_folder(const char *data, Identity *identity, Error *error);
/* The same at every edge, so that a client can resume at any. */
Identity identity_of_cluster(const SecureKey *mesh_key);
