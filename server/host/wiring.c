#include "server/host/passwords.h"
#include "server/host/state.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <sys/eventfd.h>
#include <unistd.h>

void wiring_complete(void *context, const StoreRequest *request) {
    Host *host = context;
    if (request->status == STORE_FENCED && !host->is_fenced) {
        log_write(&host->config.log, LOG_WARNING,
                  "this server's lease was ended, so it drops what it had and joins again");
        host->is_fenced = true;
        core_stop(host->core, host_now_ms(host));
        if (host->mesh) mesh_set_epoch(host->mesh, 0);
    }
    core_complete(host->core, request, host_now_ms(host));
}

static void submit(void *context, StoreRequest *request) {
    store_thread_submit(((Host *)context)->store, request, wiring_complete, context);
}

static void send_to_member(void *context, Epoch to, Postage postage, Bytes packet) {
    mesh_send(((Host *)context)->mesh, to, postage, packet);
}

static bool send_to_client(void *context, PeerId peer, Postage postage, Bytes packet) {
    Transport *transport = ((Host *)context)->transport;
    return transport->send(transport, peer, postage, packet);
}

static LinkCondition condition_of(void *context, PeerId peer) {
    Transport *transport = ((Host *)context)->transport;
    const Link *link = transport->link(transport, peer);
    return link ? link_condition(link) : LINK_CLEAR;
}

static void expect_client(void *context, PeerId peer) {
    Transport *transport = ((Host *)context)->transport;
    if (transport->expect) transport->expect(transport, peer);
}

static void close_client(void *context, PeerId peer) {
    Transport *transport = ((Host *)context)->transport;
    transport->close(transport, peer);
}

static void check_password(void *context, const PasswordJob *job) {
    password_pool_give(((Host *)context)->passwords, job);
}

static void hear_command(void *context, PeerId peer, const Account *account, const char *line) {
    const Host *host = context;
    if (host->command_handler) host->command_handler(host->command_context, peer, account, line);
}

Core *wiring_create_core(Host *host) {
    const Clustering *cluster = host->config.cluster;
    CoreConfig config = {
        .name = host->applicant.name,
        .status = cluster ? cluster->status : (MemberStatus){.is_world = true, .is_edge = true},
        .alone = !cluster,
        .threads = (int)sysconf(_SC_NPROCESSORS_ONLN),
        .atlas = host->membership.atlas,
        .rules = host->applicant.rules,
        .admission = {.allows_empty_passwords = host->config.allows_empty_passwords,
                      .seed = randombytes_random(),
                      .policy = host->config.admission},
        .ports = {{send_to_client, close_client, check_password, hear_command, host, condition_of,
                   expect_client},
                  send_to_member,
                  submit,
                  host,
                  host->config.log},
    };
    randombytes_buf(config.admission.token_key, sizeof config.admission.token_key);
    return core_create(&config);
}

static void receive_from_clients(Host *host) {
    Edge *edge = core_edge(host->core);
    for (TransportEvent event; host->transport && host->transport->receive(host->transport, &event);) {
        switch (event.kind) {
        case TRANSPORT_CONNECTED:
            edge_connected(edge, event.peer, ntohl(event.address.host), host_now_ms(host));
            break;
        case TRANSPORT_PACKET:
            if (!host->is_deaf) edge_receive(edge, event.peer, event.packet, host_now_ms(host));
            break;
        case TRANSPORT_CLOSED: edge_disconnected(edge, event.peer); break;
        }
    }
}

static void receive_from_members(Host *host) {
    for (MeshEvent event; host->mesh && mesh_receive(host->mesh, &event);) {
        switch (event.kind) {
        case MESH_UP: core_link_up(host->core, event.epoch, host_now_ms(host)); break;
        case MESH_PACKET: core_receive(host->core, event.epoch, event.packet, host_now_ms(host)); break;
        case MESH_DOWN: core_link_down(host->core, event.epoch, host_now_ms(host)); break;
        }
    }
}

static void tell_mesh_of_members(Host *host) {
    const Directory *directory = core_directory(host->core);
    MeshMember members[MEMBERS_MAX];
    size_t count = 0;
    uint64_t digest = directory->members[THIS_MEMBER].epoch;
    for (const Member *member = &directory->members[THIS_MEMBER + 1];
         member < directory->members + MEMBERS_MAX; member++) {
        if (member->status.mesh_address[0]) digest += hash_mix(member->epoch);
    }
    if (digest == host->mesh_digest) return;
    host->mesh_digest = digest;
    for (const Member *member = &directory->members[THIS_MEMBER + 1];
         member < directory->members + MEMBERS_MAX; member++) {
        Error unreported;
        members[count].epoch = member->epoch;
        count += member->status.mesh_address[0] &&
                 address_resolve(member->status.mesh_address, &members[count].address, &unreported);
    }
    mesh_set_members(host->mesh, members, count);
}

static void take_finished_work(Host *host) {
    eventfd_t unused;
    if (eventfd_read(host->wake_descriptor, &unused) != 0) return;
    store_thread_deliver(host->store);
    if (!host->is_fenced)
        cluster_set_store_stalled(core_cluster(host->core), store_thread_is_stalled(host->store));
    if (host->mesh) tell_mesh_of_members(host);
    for (PasswordJob *job; (job = password_pool_take(host->passwords));) {
        edge_password_checked(core_edge(host->core), job, host_now_ms(host));
        password_job_destroy(job);
    }
}

void wiring_take_input(Host *host) {
    take_finished_work(host);
    receive_from_members(host);
    if (!host->is_starting) receive_from_clients(host);
}

void wiring_flush(Host *host) {
    core_flush(host->core, host_now_ms(host));
    int mesh_ms = host->mesh ? mesh_flush(host->mesh) : TICK_MS;
    int clients_ms = host->transport ? host->transport->flush(host->transport) : TICK_MS;
    host->flush_due_ms = host_now_ms(host) + (mesh_ms < clients_ms ? mesh_ms : clients_ms);
}
