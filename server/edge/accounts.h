/* From a name and a password, or a resume token, to a welcome. A new name registers an account. */
#pragma once

#include "server/edge/state.h"

#define REPLACED_MESSAGE "You logged in from somewhere else."
#define NO_STORE_MESSAGE "The server cannot use its saved world right now. Try again later."
#define NOT_CHECKED_MESSAGE "The server could not check your password. Try again later."

struct Credentials {
    PasswordJob password, replacement;
    Visit visit;
};

void accounts_log_in(Edge *edge, Client *client, const LoginMessage *login);

void accounts_keep_credentials(Client *client, Bytes password, Bytes replacement);
void accounts_forget_credentials(Client *client);

/* Against the account's hash. With none, it makes one. */
void accounts_check_password(Edge *edge, Client *client);
void accounts_hash(Edge *edge, const PasswordJob *job);
StoreRequest *accounts_request(const Edge *edge, const Client *client, StoreKind kind);
void accounts_submit(Edge *edge, StoreRequest *request);
