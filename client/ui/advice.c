#include "client/ui/advice.h"

#include "client/ui/keys.h"

/* Results whose own text says what to do have no row. A key's name goes between the two parts. */
static const struct {
    Result result;
    Key key;
    const char *way_out, *after_key;
} rows[] = {
    {RESULT_UNKNOWN, .way_out = "Look in your hand and inventory before you try again."},
    {RESULT_NOT_CONNECTED, KEY_BACK, "Press ", " to leave, and join again."},
    {RESULT_UNKNOWN_ACTION, .way_out = "The game may have changed; see its panel."},
    {RESULT_BUSY, .way_out = "Try again in a moment."},
    {RESULT_GONE, .way_out = "Look around for another."},
    {RESULT_TAKEN, .way_out = "Click them to ask for a trade."},
    {RESULT_OUT_OF_REACH, .way_out = "Walk closer."},
    {RESULT_NOT_TAKEABLE, .way_out = "Right-click it to see what it is good for."},
    {RESULT_NOT_ON_GROUND, .way_out = "Open what holds it, and take it from there."},
    {RESULT_NOT_IN_CONTAINER, .way_out = "Click it where it lies."},
    {RESULT_NOT_A_CONTAINER, .way_out = "Try a chest, a bag or your inventory."},
    {RESULT_NOT_A_DOOR, .way_out = "Look for another way."},
    {RESULT_HAND_FULL, KEY_STOW, "Press ", " to stow what you hold."},
    {RESULT_HAND_EMPTY, .way_out = "Click an item to take it first."},
    {RESULT_TOO_HEAVY, .way_out = "Take something out first, or carry it in your hand."},
    {RESULT_TOO_MANY, .way_out = "Take something out, or pack things in a bag."},
    {RESULT_TOO_DEEP, .way_out = "Put it in an outer one."},
    {RESULT_INSIDE_ITSELF, .way_out = "Put it somewhere else."},
    {RESULT_BLOCKED, .way_out = "Choose a clear spot."},
    {RESULT_UNREACHABLE, KEY_MAP, "Press ", " to look for a way round."},
    {RESULT_INTERRUPTED, .way_out = "Click again to go on."},
    {RESULT_REFUSED, .way_out = "See your games' panels for their rules."},
    {RESULT_STORE_UNAVAILABLE, .way_out = "Try again soon, and tell its host if this goes on."},
    {RESULT_NOT_A_PLAYER, .way_out = "Click one with an empty hand."},
    {RESULT_NOT_IN_INVENTORY, KEY_STOW, "Take it, and press ", " to stow it."},
    {RESULT_NO_TRADE, .way_out = "Click them to start one."},
    {RESULT_TRADE_OFF, .way_out = "Click them to ask again."},
    {RESULT_NO_SUCH_GAME, KEY_GAMES, "Press ", " to see what there is."},
    {RESULT_GAME_FULL, .way_out = "Start a new one, or wait for a seat."},
    {RESULT_CONFLICT, .way_out = "Leave that one first."},
    {RESULT_NOT_IN_GAME, KEY_GAMES, "Press ", " to join it."},
    {RESULT_TOO_MANY_GAMES, .way_out = "Leave one, or join one that is running."},
    {RESULT_GAME_FAULT, .way_out = "Tell the server's host; its log says why."},
    {RESULT_WRONG_TARGET, .way_out = "Right-click things to see what suits them."},
    {RESULT_MISSED, .way_out = "The young and the slow are easier to catch."},
    {RESULT_NOT_AN_ANIMAL, .way_out = "Look for one out in the wild."},
    {RESULT_BARREN, .way_out = "Try where the grass grows in tufts."},
    {RESULT_GRAZED_BARE, .way_out = "Try where the grass is taller."},
    {RESULT_NOT_SEEDS, .way_out = "Right-click wild ground to gather some."},
    {RESULT_LOCKED, .way_out = "Ask its owner to let you in."},
    {RESULT_NOT_CLAIMABLE, .way_out = "Look for one that says it is nobody's."},
    {RESULT_OWNED, .way_out = "Look for one that says it is nobody's."},
    {RESULT_NOT_YOURS, .way_out = "Ask them."},
    {RESULT_IN_USE_BY_GAME, .way_out = "Try again when that game is over."},
};

Sentence advice_on(Result result, const char *reason) {
    const char *usual = result_text(result), *said = *reason ? reason : usual;
    bool is_games_own = result == RESULT_REFUSED && strcmp(said, usual) != 0;
    for (size_t i = 0; i < COUNT_OF(rows) && !is_games_own; i++) {
        if (rows[i].result != result) continue;
        return wording_sentence("%s %s%s%s", said, rows[i].way_out, rows[i].key ? key_name(rows[i].key) : "",
                                rows[i].key ? rows[i].after_key : "");
    }
    return wording_sentence("%s", said);
}
