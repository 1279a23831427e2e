-- The panel. It has pages, of which `player.state.page` names one; only an invitation is a dialog.

local breeds = require("breeds")
local friends = require("friends")
local household = require("household")
local invitations = require("invitations")
local needs = require("needs")
local tricks = require("tricks")

local view = {}

-- A full bar is a pet that wants nothing.
local BARS = { hunger = "Fed", thirst = "Watered", sleep = "Rested", boredom = "Amused", affection = "Loved" }
local ORDERS = { follow = "follows you", stay = "waits where you said", home = "is at home" }

---@type table<string, fun(game: tusk.Game, player: tusk.Player, ui: tusk.UI, pet: tusk.Figure?)>
local pages = {}

function pages.adopt(_, _, ui)
    ui:text("Who comes with you?")
    for _, kind in ipairs(breeds.SHELTER) do
        ui:button(kind.label, "adopt", kind.species)
    end
    ui:text("Or hold some food, and tame a wild animal.")
end

function pages.play(game, _, ui, pet)
    ui:text("What shall " .. pet.name .. " play?")
    for _, child in ipairs(game:children()) do
        ui:button(child.title, "pet_play", child.name)
    end
    ui:text("You invite others next.")
end

function pages.pet(game, player, ui, pet)
    ui:text(pet.name .. " is " .. breeds.describe(pet) .. ".")
    ui:field("Name", "pet_name", pet.name)
    for _, trick in ipairs(tricks.NAMES) do
        ui:progress((trick:gsub("^%l", string.upper)), tricks.skill(pet, trick), 100)
    end
    for _, other in ipairs(household.pets(game, player)) do
        if other ~= pet then
            ui:button("Take " .. other.name, "pet_choose", tostring(other.id))
        end
    end
    if not household.lacks_room(game, player) then
        ui:button("Adopt another", "pet_page", "adopt")
    end
    ui:button("Give away", "pet_page", "part")
end

function pages.part(_, _, ui, pet)
    ui:text("Give " .. pet.name .. " away for good?")
    ui:button("Yes, for good", "pet_part", tostring(pet.id))
end

function pages.friends(game, player, ui)
    for _, person in ipairs(friends.listed(player.saved.asking)) do
        ui:text(person.name .. " would like to be your friend.")
        ui:button("Be friends", "friend_accept", tostring(person.id))
        ui:button("No, thanks", "friend_drop", tostring(person.id))
    end
    for _, friend in ipairs(friends.listed(player.saved.friends)) do
        ui:text(friend.name .. (game:player(friend.id) and "" or " (offline)"))
        ui:button("Visit", "home_visit", tostring(friend.id))
        ui:button("Unfriend", "friend_drop", tostring(friend.id))
    end
    if not player.saved.friends then
        ui:text("Friends can visit each other's homes.")
    end
    ui:field("Ask a player, by name", "friend_ask")
end

local NEEDS_A_PET = { play = true, pet = true, part = true }

---@param page string?
---@return boolean
function view.has_page(page)
    return pages[page] ~= nil
end

---@param game tusk.Game
---@param ui tusk.UI
---@param sentence string The title of the game ends it.
---@param plan pets.Plan
local function show_plan(game, ui, sentence, plan)
    local title = invitations.title(game, plan.game)
    if title then
        ui:text(sentence .. title .. ".")
        ui:button("Ask " .. plan.name, "pet_take_up", tostring(plan.with))
        ui:button("Not now", "pet_pass_up", tostring(plan.with))
    end
end

---@param game tusk.Game
---@param player tusk.Player
---@param ui tusk.UI
---@param pet tusk.Figure
local function show_pet(game, player, ui, pet)
    ui:text(pet.name .. " " .. ORDERS[pet.state.order] .. ".")
    local levels = needs.levels(game, pet)
    for _, need in ipairs(needs.NAMES) do
        ui:progress(BARS[need], 10 - math.floor(levels[need] / 10), 10)
    end
    for _, plan in ipairs(player.saved.kept or {}) do
        show_plan(game, ui, "While you were away, " .. plan.name .. " invited you to ", plan)
    end
    local proposal = invitations.proposal(game, player)
    if proposal then
        show_plan(game, ui, pet.name .. " is bored, and wants to play ", proposal)
    end
    ui:button("Call", "pet_call")
    ui:button("Feed", "pet_feed")
    ui:button("Send home", "pet_home")
    if #game:children() > 0 then
        ui:button("Play", "pet_page", "play")
    end
    ui:button("About", "pet_page", "pet")
end

---@param player tusk.Player
---@param ui tusk.UI
local function show_ways_out(player, ui)
    local stay, asking = player.saved.stay, #friends.listed(player.saved.asking)
    if not stay or stay.keeper ~= player.id then
        ui:button("Go home", "home_visit")
    end
    if stay and stay.keeper == player.id then
        local locked = player.saved.home_locked
        ui:button(locked and "Unlock home" or "Lock home", locked and "home_unlock" or "home_lock")
    end
    if stay then
        ui:button("Go back", "home_leave")
    end
    ui:button(asking > 0 and "Friends (" .. asking .. ")" or "Friends", "pet_page", "friends")
end

---@param game tusk.Game
---@param ui tusk.UI
---@param invitation tusk.Data
local function show_invitation(game, ui, invitation)
    ui:dialog("An invitation")
    ui:text(invitation.name .. " invites you to " .. (invitations.title(game, invitation.game) or "a game") .. ".")
    ui:timer("Time to answer", invitation.deadline)
    ui:button("Accept", "pet_accept")
    ui:button("Decline", "pet_decline")
end

---@param game tusk.Game
---@param player tusk.Player
---@param ui tusk.UI
function view.draw(game, player, ui)
    local pet, page = household.active(game, player), player.state.page
    if pet and pet.engaged_by then
        ui:button("Send " .. pet.name .. " home", "pet_home")
    elseif page and (pet or not NEEDS_A_PET[page]) then
        pages[page](game, player, ui, pet)
        ui:button("Back", "pet_page")
    else
        if pet then
            show_pet(game, player, ui, pet)
        else
            ui:button("Adopt a pet", "pet_page", "adopt")
        end
        show_ways_out(player, ui)
    end
    if player.state.invitation then
        show_invitation(game, ui, player.state.invitation)
    end
end

return view
