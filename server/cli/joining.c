#include "server/cli/joining.h"

#include "common/base/disk.h"
#include "common/base/text.h"
#include "server/config/agreement.h"
#include "server/host/identity.h"

char *joining_folder(const Joining *joining) {
    char *name = memory_format("node-%s", joining->node), *folder = disk_data_path(name, NULL);
    free(name);
    return folder;
}

bool joining_open_mesh(const Joining *joining, Address listening, Clustering *cluster, Address *mesh_address,
                       Log log, Error *error) {
    MeshKey key;
    if (!mesh_key_from_file(joining->secret_file, &key, error)) return false;
    *cluster = (Clustering){joining->store, joining->node, .mesh = mesh_open(mesh_address, &key, log, error)};
    MemberStatus *status = &cluster->status;
    cluster->identity = identity_of_cluster(&key);
    status->secret_mark = mesh_key_mark(&key);
    status->is_world = joining_has_role(joining, "world");
    status->is_edge = joining_has_role(joining, "edge");
    text_copy_clean(status->mesh_address, sizeof status->mesh_address, address_text(*mesh_address).text);
    if (!listening.host) listening.host = mesh_address->host; /* A client cannot dial "any address". */
    if (status->is_edge)
        text_copy_clean(status->client_address, sizeof status->client_address,
                        joining->advertise ? joining->advertise : address_text(listening).text);
    return cluster->mesh != NULL;
}
