-- Pets, homes and friends. This file hands what players do to the modules; what pets do is in charts/pet.scxml.
-- Any subgame with parent="pets" is an activity on the panel.

local care = require("care")
local friends = require("friends")
local homes = require("homes")
local household = require("household")
local invitations = require("invitations")
local view = require("view")

---@type tusk.Rules
local rules = { actions = {}, available = {}, overrides = {}, accepted = {}, view = view.draw }
local actions, available = rules.actions, rules.available

---@param argument string?
---@return integer?
local function id_in(argument)
    return math.tointeger(tonumber(argument or ""))
end

function rules.join(game, player)
    friends.check_welcome(game, player)
    household.notify(game, player, "roused")
    if player.saved.stay then
        homes.rouse_pets(game, player.saved.stay.place)
    end
end

function rules.leave(game, player)
    household.notify(game, player, "owner.left")
    local invitation = player.state.invitation
    if invitation then
        game:send_to(invitation.instance, "invitation.expired", { to = player.id, name = player.name })
    end
end

function actions.pet_page(_, player, page)
    player.state.page = view.has_page(page) and page or nil
end

-- Pets.

for name, action in pairs(care) do
    actions[name] = function(game, player, target)
        if name ~= "adopt" and not household.active(game, player) then
            return "You have no pet."
        end
        return action(game, player, target)
    end
end

local function has_free_pet(game, player)
    local pet = household.active(game, player)
    return pet ~= nil and not pet.engaged_by
end

-- Each of these runs with every view, so only those that the client shows by itself have one.
available.pet_send, available.pet_stroke = has_free_pet, has_free_pet

function available.pet_trick(game, player)
    local pet = household.active(game, player)
    return pet ~= nil and not (pet.engaged_by and pet.state.no_gestures)
end

function rules.overrides.tame(game, action)
    local refusal = household.lacks_room(game, action.player)
    return refusal and "refuse", refusal
end

function rules.done(game, action)
    if action.animal and not household.lacks_room(game, action.player) then
        household.welcome(game, action.player, action.animal)
    elseif action.name == "enter" then
        household.notify(game, action.player, "owner.moved")
    end
end

-- Homes and friends.

function actions.home_visit(game, player, argument)
    local keeper = id_in(argument) or player.id
    if keeper ~= player.id and not friends.name_of(player, keeper) then
        return "You can visit only your friends."
    elseif keeper ~= player.id and game:saved_of(keeper).home_locked then
        return friends.name_of(player, keeper) .. " has locked their home."
    end
    player.state.page = nil
    household.notify(game, player, "owner.moved")
    return homes.enter(game, player, keeper)
end

function actions.home_leave(game, player)
    homes.leave(game, player)
    household.notify(game, player, "owner.moved")
end

function actions.home_lock(game, player)
    player.saved.home_locked = true
    for _, friend in ipairs(friends.listed(player.saved.friends)) do
        friends.check_welcome(game, game:player(friend.id))
    end
end

function actions.home_unlock(_, player)
    player.saved.home_locked = nil
end

function rules.overrides.enter(game, action)
    return homes.keeper(game, action.player.place) and "accept" or "pass"
end

function rules.accepted.enter(game, action)
    actions.home_leave(game, action.player)
end

for _, name in ipairs({ "take", "drop", "get", "put" }) do
    rules.overrides[name] = homes.guard
end

actions.friend_ask = friends.ask

function actions.friend_accept(game, player, argument)
    return friends.accept(game, player, id_in(argument))
end

function actions.friend_drop(game, player, argument)
    return friends.drop(game, player, id_in(argument))
end

-- Invitations.

function actions.pet_play(game, player, name)
    return invitations.host(game, player, name)
end

local function is_invited(_, player)
    return player.state.invitation ~= nil
end

available.pet_accept, available.pet_decline = is_invited, is_invited

function actions.pet_accept(game, player)
    local refusal = invitations.hindrance(game, player)
    if not refusal then
        player.state.page = nil
        player:send("answer.yes", nil, player)
    end
    return refusal
end

function actions.pet_decline(_, player)
    player:send("answer.no", nil, player)
end

function actions.pet_take_up(game, player, argument)
    local plan = invitations.take(game, player, id_in(argument))
    if not plan then
        return "That invitation has lapsed."
    end
    return invitations.host(game, player, plan.game, plan.with)
end

function actions.pet_pass_up(game, player, argument)
    invitations.take(game, player, id_in(argument))
end

return rules
