-- The village's houses, in the pictures that they have in 2D. The walls are one model, whose origin is the middle of
-- the front picture. The roof is another, whose origin is the middle of its own.
local kit = require("kit")

local PIXEL, EAVES, FRONT, OVERHANG, SLOPE = 1 / 48, 2.5, 1.02, 0.4, 0.7
local timber, boards = kit.paint("6e452e"), kit.pattern("planks", "c08850", 1.4)
local stone, soot = kit.pattern("stones", "b8b2ae", 0.8), kit.paint("3a3038")

---@class House
---@field width number of the front picture, in pixels, as are `door`, `panel` and `roof_picture`
---@field depth number in metres
---@field door number[] its left and right
---@field panel number[] the part of the front picture that is repeated along the other walls
---@field roof_picture number[] its height, and how far its bottom is from the front's
---@field ridge "hip"|"across"|"along"
---@field emblem number[]? a circle in the roof's picture, for the gable

---@type House[]
local houses = {
    { name = "rose-cottage", width = 336, depth = 7, door = { 132, 204 }, panel = { 1, 112 }, wall = "f4e5c2",
        roof_picture = { 276, 70 }, ridge = "hip", cover = { "shingles", "e4654c" }, emblem = { 178, 243, 12 } },
    { name = "inn", width = 528, depth = 9, door = { 228, 300 }, panel = { 1, 109 }, wall = "f4e5c2",
        roof_picture = { 372, 70 }, ridge = "hip", cover = { "slates", "6890cc" }, emblem = { 274, 331, 22 },
        dormers = { -3, 3 } },
    { name = "shop", width = 384, depth = 7, door = { 84, 156 }, panel = { 383, 277 }, wall = "f6dc9c",
        roof_picture = { 288, 58 }, ridge = "across", cover = { "shingles", "56ac9c" }, dormers = { 1.2 },
        is_shop = true },
    { name = "thatched-cottage", width = 336, depth = 7, door = { 132, 204 }, panel = { 1, 112 }, wall = "fff8e6",
        roof_picture = { 276, 70 }, ridge = "hip", cover = { "thatch", "f8cc5c" }, emblem = { 178, 243, 12 } },
    { name = "barn", width = 432, depth = 8, door = { 180, 252 }, panel = { 1, 160 }, wall = "d95f4a",
        roof_picture = { 366, 70 }, ridge = "along", cover = { "slates", "9894a4" }, is_barn = true },
    { name = "mill", width = 432, depth = 8, door = { 132, 204 }, panel = { 1, 112 }, wall = "dfc9a0",
        roof_picture = { 324, 70 }, ridge = "across", cover = { "shingles", "a07ab0" }, emblem = { 178, 291, 12 },
        dormers = { 1.8 } },
    { name = "fisher-hut", width = 288, depth = 7, door = { 108, 180 }, panel = { 1, 90 }, wall = "5f86c0",
        roof_picture = { 318, 70 }, ridge = "along", cover = { "shingles", "f4a252" }, emblem = { 154, 268, 16 } },
    { name = "cabin", width = 336, depth = 7, door = { 84, 156 }, panel = { 335, 178 }, wall = "b57a46",
        roof_picture = { 276, 70 }, ridge = "across", cover = { "slates", "6fa058" }, emblem = { 130, 243, 12 } },
}

local function x_of(house, pixel) return (pixel - house.width / 2) * PIXEL end

--- Every other panel is mirrored, so that their edges match.
local function add_panels(model, picture, from, to, crop, high)
    local length = math.abs(to[1] - from[1]) + math.abs(to[2] - from[2])
    local count = 2 * math.max(1, math.floor(length / math.abs(crop[3] - crop[1]) / PIXEL / 2 + 0.4))
    local function at(i) return { from[1] + (to[1] - from[1]) * i / count, from[2] + (to[2] - from[2]) * i / count } end
    for i = 1, count do
        model:wall(picture, at(i - 1), at(i), 0, high, i % 2 == 1 and crop or { crop[3], crop[2], crop[1], crop[4] })
    end
end

--- The band between the pictures' top beam and the eaves.
local function add_top(model, house, min, max)
    model:box(kit.paint(house.wall), { min[1], 2, min[2] }, { max[1], EAVES - 0.14, max[2] })
    model:box(timber, { min[1], EAVES - 0.14, min[2] }, { max[1], EAVES, max[2] })
end

local function add_front(model, house)
    local front = kit.picture("houses/" .. house.name .. "-front")
    local back = kit.picture("houses/" .. house.name .. "-back")
    local half, inner = house.width * PIXEL / 2, FRONT - 0.25
    model:object("front")
    for _, part in ipairs({ { 0, house.door[1] }, { house.door[2], house.width } }) do
        local left, right = x_of(house, part[1]), x_of(house, part[2])
        model:wall(front, { left, FRONT }, { right, FRONT }, 0, 2, { part[1] + 0.5, 1, part[2] - 0.5, 95 })
        local middle, reach = house.width / 2, (part[2] - part[1]) / 2
        model:wall(back, { right, inner }, { left, inner }, 0, 2, { middle - reach, 1, middle + reach, 71 })
    end
    for _, pixel in ipairs(house.door) do
        model:wall(timber, { x_of(house, pixel), FRONT }, { x_of(house, pixel), inner }, 0, 2)
    end
    add_top(model, house, { -half, inner }, { half, FRONT })
    -- In 2D the whole of the front's picture blocks, so something must stand on that ground.
    model:object("platform")
    model:box(boards, { 0.29 - half, 0, -0.85 }, { x_of(house, house.door[1]) - 0.02, 0.42, inner - 0.01 })
    model:box(boards, { x_of(house, house.door[2]) + 0.02, 0, -0.85 }, { half - 0.29, 0.42, inner - 0.01 })
end

local function add_walls(house)
    local model = kit.model(house.name)
    local front = kit.picture("houses/" .. house.name .. "-front")
    local back = kit.picture("houses/" .. house.name .. "-back")
    local half, north = house.width * PIXEL / 2, FRONT - house.depth
    local inner, panel = north + 1.5, { house.panel[1], 1, house.panel[2], 95 }
    add_front(model, house)
    for _, side in ipairs({ -1, 1 }) do
        local outside, inside = side * half, side * (half - 0.29)
        model:object(side < 0 and "west" or "east")
        add_panels(model, front, { outside, north }, { outside, FRONT }, panel, 2)
        add_panels(model, back, { inside, inner }, { inside, FRONT - 0.25 }, { 16, 1, 110, 71 }, 2)
        add_top(model, house, { math.min(inside, outside), inner }, { math.max(inside, outside), FRONT - 0.25 })
    end
    model:object("back")
    add_panels(model, front, { half, north }, { -half, north }, panel, 2)
    model:wall(back, { 0.29 - half, inner }, { half - 0.29, inner }, 0, 2, { 14, 1, house.width - 14, 71 })
    add_top(model, house, { -half, north }, { half, inner })
    model:floor(boards, { 0.29 - half, north + 0.29 }, { half - 0.29, inner - 0.29 }, EAVES + 0.01)
    model:save()
end

--- Two slopes that run north from a gable at `z`, whose foot is `half` wide each way and at `low`.
local function add_gable(model, house, cover, x, z, half, low, length)
    local out, slope = half + 0.22, half > 2 and SLOPE or 0.85
    local top, edge, tip = low + half * slope, low - 0.22 * slope, z + (half > 2 and OVERHANG or 0.18)
    model:face(kit.paint(house.wall), { { x - half, low, z }, { x + half, low, z }, { x, top, z } })
    for _, side in ipairs({ -1, 1 }) do
        local foot = x + side * out
        model:face(cover, { { foot, edge, tip }, { foot, edge, z - length }, { x, top, z - length }, { x, top, tip } })
        model:beam(timber, { foot, edge, tip }, { x, top, tip }, 0.14)
    end
    return top
end

local function add_dormer(model, house, cover, x, south)
    local z, wall = south - 0.9, kit.paint(house.wall)
    local low = EAVES + 0.9 * SLOPE
    model:box(wall, { x - 0.5, low - 0.1, z - 1.2 }, { x + 0.5, low + 0.8, z })
    model:wall(kit.picture("houses/shop-roof"), { x - 0.36, z + 0.02 }, { x + 0.36, z + 0.02 }, low + 0.08, low + 0.78,
        { 244, 177, 276, 210 })
    add_gable(model, house, cover, x, z, 0.5, low + 0.8, 1.8)
end

--- Its ridge runs east and west.
local function add_slopes(model, house, cover, half, north, south)
    local x, n, s = half + OVERHANG, north - OVERHANG, south + OVERHANG
    local low, top, middle = EAVES - OVERHANG * SLOPE + 0.12, EAVES + house.depth / 2 * SLOPE, (north + south) / 2
    local ridge = house.ridge == "hip" and math.max(half - 0.55 * house.depth / 2, 0.5) or x
    local cap = kit.paint(house.cover[2])
    for _, side in ipairs({ -1, 1 }) do
        local z, ridge_end = side < 0 and n or s, { side * ridge, top, middle }
        model:face(cover, { { -side * x, low, z }, { side * x, low, z }, ridge_end, { -side * ridge, top, middle } })
        model:beam(timber, { -x, low, z }, { x, low, z }, 0.13)
        model:beam(ridge < x and cap or timber, { side * x, low, n }, ridge_end, 0.15)
        model:beam(ridge < x and cap or timber, { side * x, low, s }, ridge_end, 0.15)
        if ridge < x then
            model:face(cover, { { side * x, low, side < 0 and n or s }, { side * x, low, side < 0 and s or n },
                ridge_end })
            model:beam(timber, { side * x, low, n }, { side * x, low, s }, 0.13)
        else
            local wall = side * half
            model:face(kit.paint(house.wall), { { wall, EAVES, north }, { wall, EAVES, south }, { wall, top, middle } })
            model:beam(timber, { wall, EAVES, middle }, { wall, top - 0.15, middle }, 0.14)
        end
    end
    model:beam(cap, { -ridge, top, middle }, { ridge, top, middle }, 0.24, 6)
    return top
end

local function add_awning(model, half, south)
    for i = 0, 13 do
        local left, right = half * (i / 7 - 1), half * ((i + 1) / 7 - 1)
        local cloth, z = kit.paint(i % 2 == 0 and "e0604a" or "fff8e6"), south + 1.05
        model:face(cloth, { { left, 2.02, z }, { right, 2.02, z }, { right, 2.3, south }, { left, 2.3, south } })
        model:face(cloth, { { left, 1.9, z }, { (left + right) / 2, 1.82, z }, { right, 1.9, z }, { right, 2.02, z },
            { left, 2.02, z } })
    end
end

local function add_ceiling(model, half, north, south)
    model:floor(boards, { half - 0.05, north + 0.05 }, { 0.05 - half, south - 0.05 }, EAVES + 0.03)
    for z = north + 2, south - 0.5, 1.5 do
        model:beam(timber, { 0.2 - half, EAVES - 0.05, z }, { half - 0.2, EAVES - 0.05, z }, 0.14)
    end
end

local function add_ornaments(model, house, cover, south, top)
    local picture, door = kit.picture("houses/" .. house.name .. "-roof"), x_of(house, house.door[1] + 36)
    if house.is_barn then
        model:wall(picture, { -0.6, south + 0.03 }, { 0.6, south + 0.03 }, 3.1, 4.3, { 201, 293, 250, 343 })
    elseif house.is_shop then
        add_awning(model, house.width * PIXEL / 2, south)
        model:box(timber, { door - 0.85, 2.6, south + 0.1 }, { door + 0.85, 3.4, south + 0.18 },
            { front = { picture, { 89, 190, 172, 228 } } })
    elseif house.ridge == "along" then
        model:emblem(picture, house.emblem, { 0, (EAVES + top) / 2 - 0.15, south + 0.03 }, 0.42)
    else
        local z = south + OVERHANG + 0.08
        add_gable(model, house, cover, door, z, 1.25, EAVES + 0.25, 2.4)
        model:box(kit.paint(house.wall), { door - 1.25, EAVES - 0.1, south + 0.01 }, { door + 1.25, EAVES + 0.25, z })
        model:beam(timber, { door - 1.3, EAVES - 0.12, z }, { door + 1.3, EAVES - 0.12, z }, 0.16)
        model:emblem(picture, house.emblem, { door, EAVES + 0.5, z + 0.02 }, 0.24 + house.emblem[3] / 130)
    end
    for _, x in ipairs(house.dormers or {}) do add_dormer(model, house, cover, x, south) end
end

local function add_roof(house)
    local model, cover = kit.model(house.name .. "-roof"), kit.pattern(house.cover[1], house.cover[2], 1.6)
    local half, south = house.width * PIXEL / 2, (house.roof_picture[1] / 2 + house.roof_picture[2]) * PIXEL
    local north, top = south - house.depth
    if house.ridge == "along" then
        top = add_gable(model, house, cover, 0, south, half, EAVES + 0.01, house.depth + OVERHANG)
        model:face(kit.paint(house.wall), { { half, EAVES, north }, { -half, EAVES, north }, { 0, top, north } })
        model:beam(timber, { 0, top, north - OVERHANG }, { 0, top, south + OVERHANG }, 0.2, 6)
    else
        top = add_slopes(model, house, cover, half, north, south)
    end
    add_ceiling(model, half, north, south)
    add_ornaments(model, house, cover, south, top)
    if not house.is_barn then
        local x, z = 0.36 * half, north + 0.36 * house.depth
        model:post(stone, x, z, 0.65, EAVES + 0.6, top + 0.45)
        model:post(kit.paint("d8d0c0"), x, z, 0.8, top + 0.45, top + 0.6)
        model:floor(soot, { x - 0.24, z - 0.24 }, { x + 0.24, z + 0.24 }, top + 0.61)
    end
    model:save()
end

for _, house in ipairs(houses) do
    add_walls(house)
    add_roof(house)
end
