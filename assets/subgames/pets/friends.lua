-- Friendship takes both players' word. `saved.friends` and `saved.asking` go from ids to names.

local homes = require("homes")
local settings = require("settings")

local friends = {}

---@class pets.Person
---@field id integer
---@field name string

---@param names table<integer, string>?
---@return pets.Person[] people By name.
function friends.listed(names)
    local people = {}
    for id, name in pairs(names or {}) do
        people[#people + 1] = { id = id, name = name }
    end
    table.sort(people, function(a, b) return a.name:lower() < b.name:lower() end)
    return people
end

---@param player tusk.Player
---@param id integer?
---@return string? name nil unless they are friends.
function friends.name_of(player, id)
    return id and player.saved.friends and player.saved.friends[id]
end

---Among the player's friends and those online.
---@param game tusk.Game
---@param player tusk.Player
---@param text string?
---@return integer? id
function friends.find(game, player, text)
    local name = (text or ""):match("^%s*(.-)%s*$"):lower()
    for _, people in ipairs({ friends.listed(player.saved.friends), game:players() }) do
        for _, person in ipairs(people) do
            if person.name:lower() == name then
                return person.id
            end
        end
    end
end

---@param names table<integer, string>?
---@return boolean
local function is_full(names)
    return #friends.listed(names) >= settings.MAX_FRIENDS
end

---@param saved tusk.Data
---@param list string
---@param id integer
---@param name string? nil takes them off it.
local function note(saved, list, id, name)
    local names = saved[list] or {}
    names[id] = name
    saved[list] = next(names) and names or nil
end

---@param game tusk.Game
---@param player tusk.Player
---@param id integer?
---@return string? refusal
function friends.accept(game, player, id)
    local name = id and player.saved.asking and player.saved.asking[id]
    if not name then
        return "They have not asked you."
    end
    local theirs, other = game:saved_of(id), game:player(id)
    if is_full(player.saved.friends) or is_full(theirs.friends) then
        return "Nobody can have more than " .. settings.MAX_FRIENDS .. " friends."
    end
    note(player.saved, "asking", id, nil)
    note(player.saved, "friends", id, name)
    note(theirs, "friends", player.id, player.name)
    if other then
        other:tell(player.name .. " is your friend now.")
    end
end

---@param game tusk.Game
---@param player tusk.Player
---@param name string?
---@return string? refusal
function friends.ask(game, player, name)
    local id = friends.find(game, player, name)
    local other = game:player(id)
    if friends.name_of(player, id) then
        return "You are friends already."
    elseif not other or other == player then
        return "Nobody else of that name is online."
    elseif player.saved.asking and player.saved.asking[id] then
        return friends.accept(game, player, id)
    elseif other.saved.asking and other.saved.asking[player.id] then
        return "You have asked " .. other.name .. " already."
    elseif is_full(other.saved.asking) then
        return other.name .. " has too many to answer."
    end
    note(other.saved, "asking", player.id, player.name)
    other:tell(player.name .. " would like to be your friend. Answer under Friends, on the panel of Pets.")
    player:tell("You have asked " .. other.name .. ".")
end

---Sends a player out of the home of someone who is no longer a friend, or has locked it.
---@param game tusk.Game
---@param player tusk.Player?
function friends.check_welcome(game, player)
    local stay = player and player.saved.stay
    if not stay or stay.keeper == player.id then
        return
    elseif not friends.name_of(player, stay.keeper) or game:saved_of(stay.keeper).home_locked then
        homes.leave(game, player)
    end
end

---Also turns down one who is asking.
---@param game tusk.Game
---@param player tusk.Player
---@param id integer?
---@return string? refusal
function friends.drop(game, player, id)
    if id and player.saved.asking and player.saved.asking[id] then
        return note(player.saved, "asking", id, nil)
    elseif not friends.name_of(player, id) then
        return "You are not friends."
    end
    note(player.saved, "friends", id, nil)
    note(game:saved_of(id), "friends", player.id, nil)
    friends.check_welcome(game, player)
    friends.check_welcome(game, game:player(id))
end

return friends
