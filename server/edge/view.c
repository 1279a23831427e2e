#include "server/edge/view.h"

#include "server/edge/outbox.h"
#include "server/edge/sight.h"
#include "server/edge/subscription.h"

/* One comparison of a view with the replicas. A bulletin bears the first mark if the client knew it, and the
 * second once it is known to stay. */
typedef struct {
    Edge *edge;
    Client *client;
    uint64_t knew, stays;
    int64_t enter_squared, distant_squared; /* Beyond the second, legs and arrivals wait. */
} Comparison;

static void recall(const Comparison *c) {
    const Knowns all = c->client->view.known;
    uint64_t knew = c->knew;
    ARRAY_EACH (known, &all) {
        known->bulletin->mark = knew;
        known->bulletin->told = known->told;
    }
}

static inline void keep(const Comparison *c, Bulletin *bulletin, Serial told) {
    bulletin->mark = c->stays;
    array_push(&c->edge->kept, (Known){bulletin, told});
}

/* Two things in one hand would be half a transaction, whatever their versions say. */
static void bring_in(const Comparison *c, Bulletin *bulletin, bool holder_was_known) {
    News *news = &c->edge->news;
    bool is_tied = bulletin->transacted > c->client->view.told || (bulletin->is_in_hand && holder_was_known);
    tidings_add(is_tied ? &news->tied : &news->loose, bulletin, NEWS_UPDATE);
    bulletin->readers++;
}

static void include(const Comparison *c, Bulletin *bulletin, bool holder_was_known) {
    News *news = &c->edge->news;
    if (bulletin->mark != c->knew) {
        bring_in(c, bulletin, holder_was_known);
    } else if (bulletin->changed > bulletin->told) {
        Tidings *list = bulletin->transacted > bulletin->told ? &news->tied : &news->loose;
        tidings_add(list, bulletin, NEWS_UPDATE);
    } else if (bulletin->moved > bulletin->told && bulletin != c->client->view.own) {
        tidings_add(&news->loose, bulletin, NEWS_LEG);
    }
    keep(c, bulletin, c->edge->bulletins.serial);
}

static void include_contents(const Comparison *c, const Replica *root, const Bulletin *holder) {
    WORLD_EACH_HELD (object, c->edge->replicas, holder->id) {
        const Replica *item = (Replica *)object;
        if (!sight_shows_inside(c->client, root, bulletin_replica(holder), item)) continue;
        include_contents(c, root, item->bulletin);
        include(c, item->bulletin, holder->mark == c->knew);
    }
}

/* Contents go first, so that a holder never appears without them. */
static void include_what_shows_of(const Comparison *c, const Bulletin *root) {
    if (root->has_hand) { /* All that shows of another player, however much it carries. */
        include(c, root->hand, root->mark == c->knew);
    } else if (c->client->opened.count && sight_has_opened(c->client, root->id)) {
        include_contents(c, bulletin_replica(root), root);
    }
}

/* Each passer-by would add to a congested link's backlog for as long as they stayed in view. */
static bool can_wait(const Comparison *c, const Neighbour *near) {
    const Bulletin *bulletin = near->bulletin;
    if (near->distance_squared > c->distant_squared)
        return bulletin->is_avatar && (bulletin->mark != c->knew || bulletin->changed <= bulletin->told);
    return c->client->condition == LINK_CONGESTED && bulletin->is_avatar && bulletin->mark != c->knew &&
           !outbox_gives_precedence(c->edge, c->client, bulletin->id);
}

static void include_neighbour(const Comparison *c, const Neighbour *near) {
    Bulletin *bulletin = near->bulletin;
    if (!can_wait(c, near)) {
        include_what_shows_of(c, bulletin);
        include(c, bulletin, false);
        return;
    }
    c->client->view.is_settled = false;
    if (bulletin->mark != c->knew) return;
    include_what_shows_of(c, bulletin);
    keep(c, bulletin, bulletin->told);
}

/* A veil may lift or fall without any change here. */
static bool shows(const Comparison *c, const Neighbour *near) {
    const Bulletin *bulletin = near->bulletin;
    bool is_known = bulletin->mark == c->knew;
    if (!is_known && (near->distance_squared > c->enter_squared || bulletin->mark == c->stays)) return false;
    if (!bulletin->may_be_veiled) return true;
    c->client->view.is_settled = false;
    return !sight_is_veiled(c->edge, c->client, bulletin_replica(bulletin), is_known);
}

/* It returns how many of those that are left are avatars. */
static size_t sift(const Comparison *c, Neighbours *near) {
    size_t count = 0, avatars = 0;
    ARRAY_EACH (each, near) {
        if (!shows(c, each)) continue;
        avatars += each->bulletin->is_avatar;
        near->items[count++] = *each;
    }
    near->count = count;
    return avatars;
}

static int nearest_first(const void *left, const void *right) {
    const Neighbour *a = left, *b = right;
    if (a->distance_squared != b->distance_squared) return a->distance_squared < b->distance_squared ? -1 : 1;
    return a->bulletin->id.value < b->bulletin->id.value ? -1 : 1;
}

/* Those already known count as nearer, so that the edge of a crowd does not flicker. */
static void keep_nearest(const Comparison *c, Neighbours *near) {
    size_t all_avatars = sift(c, near);
    if (all_avatars <= VIEW_MAX_AVATARS && near->count - all_avatars <= VIEW_MAX_OBJECTS) return;
    ARRAY_EACH (each, near) each->distance_squared /= each->bulletin->mark == c->knew ? 2 : 1;
    array_sort(near, nearest_first);
    size_t count = 0, avatars = 0, objects = 0;
    ARRAY_EACH (each, near) {
        if (each->bulletin->is_avatar ? avatars++ < VIEW_MAX_AVATARS : objects++ < VIEW_MAX_OBJECTS)
            near->items[count++] = *each;
    }
    near->count = count;
}

/* Nine in ten are, so this is one test, without a branch. */
static inline bool is_just_as_known(const Bulletin *bulletin, uint64_t knew) {
    return (bulletin->mark == knew) & (bulletin->changed <= bulletin->told) &
           (bulletin->moved <= bulletin->told) & !bulletin->has_hand & !bulletin->may_be_veiled;
}

static void include_surroundings(const Comparison *c) {
    locator_gather(&c->edge->locator, &c->edge->near);
    if (c->edge->near.count > VIEW_MAX_AVATARS) keep_nearest(c, &c->edge->near);
    const Neighbours near = c->edge->near;
    bool has_opened_none = !c->client->opened.count;
    ARRAY_EACH (each, &near) {
        if (has_opened_none && is_just_as_known(each->bulletin, c->knew)) {
            keep(c, each->bulletin, each->bulletin->told);
        } else if (shows(c, each)) {
            include_neighbour(c, each);
        }
    }
}

/* One that the edge itself has lost may have been in any transaction since. */
static bool leaves_untagged(const Comparison *c, const Bulletin *bulletin) {
    return bulletin->mark == c->knew && !bulletin->is_gone && bulletin->transacted <= bulletin->told &&
           !bulletin->is_in_hand;
}

/* A client collects what is directly in a thing that leaves untagged, but no deeper. */
static bool is_collected(const Comparison *c, const Bulletin *bulletin) {
    if (bulletin->block || bulletin->is_gone || bulletin->changed > bulletin->told) return false;
    const Replica *holder = replica_find(c->edge, bulletin->object->state.holder);
    return holder && leaves_untagged(c, holder->bulletin) &&
           !world_first_held(c->edge->replicas, bulletin->id);
}

static void take_away_the_rest(const Comparison *c) {
    News *news = &c->edge->news;
    ARRAY_EACH (known, &c->client->view.known) {
        Bulletin *bulletin = known->bulletin;
        if (bulletin->mark == c->stays) continue;
        array_push(&c->edge->leaving, bulletin);
        if (is_collected(c, bulletin)) continue;
        tidings_add(leaves_untagged(c, bulletin) ? &news->partings : &news->tied, bulletin, NEWS_GONE);
    }
}

static void compare(Edge *edge, Client *client, bool spares_the_distant) {
    int64_t radius_cm = sight_rules(edge, client).view_radius_cm;
    edge->mark += 2;
    Comparison c = {edge,
                    client,
                    edge->mark - 1,
                    edge->mark,
                    radius_cm * radius_cm,
                    spares_the_distant ? radius_cm * radius_cm / 4 : INT64_MAX};
    View *view = &client->view;
    view->is_settled = true;
    edge->kept.count = 0;
    recall(&c);
    include_contents(&c, client->self, view->own);
    include(&c, view->own, false);
    include_surroundings(&c);
    take_away_the_rest(&c);
    array_assign(&view->known, &edge->kept);
    view->told = edge->bulletins.serial;
}

static void refresh(Edge *edge, Client *client, bool spares_the_distant, Urgency urgency) {
    if (!client->view.own->block) { /* Only a faulty node could put an avatar into a holder. */
        edge->news.tells_time = false;
        return;
    }
    uint32_t place;
    Point at = locator_position(client->view.own, &place);
    subscription_follow(edge, client, place, at);
    uint64_t digest = locator_survey(&edge->locator, place, at, sight_keep_radius_cm(edge, client));
    if (digest != client->view.digest || !client->view.is_settled) compare(edge, client, spares_the_distant);
    client->view.digest = digest;
    news_send(edge, client, urgency);
    ARRAY_EACH (bulletin, &edge->leaving) bulletin_release(&edge->bulletins, *bulletin);
    edge->leaving.count = 0;
}

void view_refresh(Edge *edge, Client *client, bool spares_the_distant) {
    refresh(edge, client, spares_the_distant, URGENCY_TICK);
}

void view_refresh_now(Edge *edge, Client *client) {
    refresh(edge, client, false, URGENCY_NOW);
}

/* Whether it stays in sight, and so does all that the client knows to be in it. */
static bool simply_stays(const Edge *edge, const Client *client, const Replica *replica) {
    const Replica *self = client->self;
    if (replica == self) return true;
    if (replica->gone || world_first_held(edge->replicas, replica->object.state.id)) return false;
    if (replica->object.state.holder.value)
        return id_equal(replica->object.state.holder, self->object.state.id) &&
               sight_shows_inside(client, self, self, replica);
    return !replica->bulletin->may_be_veiled && !replica_is_avatar(replica) &&
           sight_is_within(edge, client, replica, sight_keep_radius_cm(edge, client));
}

/* Only if the client had seen each of them up to this change, or it would be shown half of an earlier one. */
static bool can_go_alone(const Edge *edge, const Client *client) {
    ARRAY_EACH (replica, &edge->changed) {
        const Known *known = view_find(&client->view, (*replica)->bulletin);
        if (!known || known->told < known->bulletin->changed_before || !simply_stays(edge, client, *replica))
            return false;
    }
    return true;
}

/* A busy player acts many times between two turns, and must not cost a whole comparison each time. */
bool view_show_own_change(Edge *edge, Client *client) {
    if (!can_go_alone(edge, client)) return false;
    ARRAY_EACH (replica, &edge->changed) {
        Known *known = view_find(&client->view, (*replica)->bulletin);
        Tidings *list = known->bulletin->transacted > known->told ? &edge->news.tied : &edge->news.loose;
        tidings_add(list, known->bulletin, NEWS_UPDATE);
        known->told = edge->bulletins.serial;
    }
    news_send(edge, client, URGENCY_NOW);
    return true;
}

void view_resend(Edge *edge, Client *client, ObjectId id) {
    const Bulletin *bulletin = bulletin_of(edge, id);
    const Known *known = view_find(&client->view, bulletin);
    /* Sent alone, a change that it has yet to hear of would be half a transaction. */
    if (known && (bulletin->is_gone || bulletin->changed > known->told)) view_refresh_now(edge, client);
    if (client_knows(edge, client, id)) {
        outbox_send_with(edge, client, postage_of_type(MESSAGE_UPDATE, id.value),
                         bulletin_encoded(replica_find(edge, id)->bulletin, NEWS_UPDATE));
    } else {
        outbox_send(edge, client, &(Message){MESSAGE_GONE, .gone.id = id});
    }
}

void view_begin(Edge *edge, Client *client, Replica *self) {
    client->self = self;
    client->view.told = edge->bulletins.serial;
    client->view.own = self->bulletin;
    edge->views++;
    subscription_begin(client);
    view_refresh_now(edge, client);
}

void view_end(Edge *edge, Client *client) {
    if (!client->self) return;
    edge->views--;
    subscription_end(edge, client);
    ARRAY_EACH (known, &client->view.known) bulletin_release(&edge->bulletins, known->bulletin);
    array_free(&client->view.known);
    array_free(&client->opened);
    client->view.own = NULL;
    client->self = NULL;
}
