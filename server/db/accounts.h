/* Whole accounts, for copying a world. */
#pragma once

#include "server/db/folded_name.h"
#include "server/db/sql.h"
#include "server/store/likeness.h"
#include "server/store/request.h"

typedef ARRAY(Account) Accounts;

void accounts_load_all(Sql *sql, Accounts *accounts);
void accounts_insert(Sql *sql, const Account *account);
/* For the upgrade that adds them. */
void accounts_fill_in_likenesses(Sql *sql);

/* For statements about the account that a name means. The folded name counts as well as the likeness, which a
 * later version of Unicode may work out differently. */
#define NAME_VALUES(name) SQL_STRING(fold_name(name).text), SQL_STRING(likeness_of(name).text)
#define NAMED_ACCOUNT                                                                                        \
    "FROM accounts WHERE folded_name = $1 OR likeness = $2 ORDER BY folded_name <> $1, avatar LIMIT 1"
