/* The SQL of each kind of request, for both engines.
 *
 * Each runs inside a batch's transaction, once the locks are held. The request arrives with STORE_OK and with
 * its result arrays empty, and has its results by the next sql_wait. None may change what it reads of a
 * request, because a batch can be run again. */
#pragma once

#include "server/db/locks.h"

typedef struct {
    Sql *sql;
    Epoch asker;
    Locks locks;
    Buffer nonce, happening, history; /* Room in which each action encodes its own. */
} Batch;

typedef void Query(Batch *batch, StoreRequest *request);

/* accounts.c */
Query query_find_account, query_create_account, query_set_role, query_begin_session, query_resume_session,
    query_change_password, query_reset_password;
/* conduct.c */
Query query_put_sanction, query_list_sanctions, query_put_invite, query_list_invites, query_ignore,
    query_unignore, query_list_ignored;
/* avatars.c */
Query query_claim_avatar, query_admit_avatar, query_settle_avatar, query_save_position, query_release_avatar;
/* actions.c */
Query query_commit_action, query_list_owned;
/* histories.c */
Query query_find_histories;
/* cells.c */
Query query_claim_cells, query_release_cells, query_load_room, query_list_leases, query_heartbeat,
    query_set_plan;
/* world.c */
Query query_list_players, query_load_all, query_edit;
/* games.c */
Query query_take_games, query_save_games, query_list_lent, query_search;
/* library.c */
Query query_put_subgame, query_load_subgames;
/* wildlife.c */
Query query_load_wildlife, query_save_wildlife;
