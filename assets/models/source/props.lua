-- Scenery that would look wrong turning to face the eye. The origin of each is the middle of the ground that it blocks.
local kit = require("kit")

local wood, dark, pale = kit.paint("b57a46"), kit.paint("8a5834"), kit.paint("dba462")
local cream, iron, straw = kit.paint("fff8e6"), kit.paint("55505e"), kit.pattern("thatch", "f8cc5c", 1)
local boards, stone = kit.pattern("planks", "c4864c", 0.8), kit.pattern("stones", "c0bab6", 0.8)
local props = {}

local function legs(model, x, z, thickness, height)
    for i = 0, 3 do model:post(dark, i % 2 == 0 and -x or x, i < 2 and -z or z, thickness, 0, height) end
end

function props.fence(model)
    for x = -0.5, 0.5 do model:post(wood, x, 0, 0.14, 0, 0.78) end
    for y = 0.24, 0.6, 0.3 do model:box(pale, { -0.5, y, -0.03 }, { 0.5, y + 0.11, 0.03 }) end
end

function props.picket(model)
    for x = -0.4, 0.41, 0.2 do
        model:lathe(cream, { x, 0 }, 4, { { 0, 0.07 }, { 0.6, 0.07 }, { 0.7, 0 } })
    end
    for y = 0.15, 0.5, 0.28 do model:box(kit.paint("e8d8b4"), { -0.5, y, -0.02 }, { 0.5, y + 0.08, 0.02 }) end
end

props["bridge-rail"] = function(model)
    local function rise(x) return 0.2 * (1 - x * x / 9) end
    for x = -3, 3, 1.5 do
        model:post(wood, x, 0, 0.16, 0, 0.8 + rise(x))
        model:ball(pale, { x, 0.86 + rise(x), 0 }, 0.12)
        for y = 0.34, x < 3 and 0.7 or 0, 0.32 do
            model:beam(pale, { x, y + rise(x), 0 }, { x + 1.5, y + rise(x + 1.5), 0 }, 0.09)
        end
    end
end

function props.well(model)
    local tiles = kit.pattern("slates", "e4654c", 1.2)
    model:lathe(stone, { 0, 0 }, 10, { { 0, 0.72 }, { 0.7, 0.72, kit.paint("dcd6c8") }, { 0.7, 0.78 }, { 0.8, 0.78 },
        { 0.8, 0.56, stone }, { 0.55, 0.56, kit.paint("4a7cc0") }, { 0.55, 0 } })
    for side = -1, 1, 2 do
        model:post(wood, side * 0.68, 0, 0.13, 0.8, 2.2)
        model:face(tiles, { { -side, 1.8, side * 0.75 }, { side, 1.8, side * 0.75 }, { side, 2.35, 0 },
            { -side, 2.35, 0 } })
        model:beam(dark, { -1, 1.8, side * 0.75 }, { 1, 1.8, side * 0.75 }, 0.07)
    end
    model:beam(dark, { -1.02, 2.35, 0 }, { 1.02, 2.35, 0 }, 0.1)
    model:beam(dark, { -0.7, 1.5, 0 }, { 0.92, 1.5, 0 }, 0.12, 6)
    model:beam(iron, { 0.9, 1.5, 0 }, { 0.9, 1.25, 0.1 }, 0.05)
    model:beam(cream, { 0, 1.2, 0 }, { 0, 1.5, 0 }, 0.025)
    model:lathe(pale, { 0, 0 }, 7, { { 0.96, 0 }, { 0.96, 0.11 }, { 1.2, 0.15, dark }, { 1.18, 0 } })
end

function props.lamp(model)
    model:lathe(iron, { 0, 0 }, 6, { { 0, 0.17 }, { 0.25, 0.12 }, { 0.32, 0.05 }, { 1.7, 0.045 }, { 1.76, 0.13 } })
    model:lathe(kit.paint("ffe9a0", true), { 0, 0 }, 4,
        { { 1.76, 0.15 }, { 2.12, 0.22, kit.paint("3d8580") }, { 2.12, 0.32 }, { 2.36, 0 } })
end

local function stall(model, stripe, wares)
    model:box(boards, { -1.3, 0, -0.42 }, { 1.3, 0.7, 0.42 })
    model:box(pale, { -1.38, 0.7, -0.48 }, { 1.38, 0.77, 0.48 })
    for i = 0, 3 do
        model:post(dark, i % 2 == 0 and -1.28 or 1.28, i < 2 and -0.4 or 0.4, 0.09, 0.77, i < 2 and 2.3 or 2)
    end
    for i = 0, 6 do
        local cloth, left, right = i % 2 == 0 and kit.paint(stripe) or cream, i * 0.42 - 1.47, i * 0.42 - 1.05
        model:face(cloth, { { left, 1.92, 0.7 }, { right, 1.92, 0.7 }, { right, 2.38, -0.55 }, { left, 2.38, -0.55 } })
        model:face(cloth, { { left, 1.8, 0.7 }, { left + 0.21, 1.72, 0.7 }, { right, 1.8, 0.7 }, { right, 1.92, 0.7 },
            { left, 1.92, 0.7 } })
    end
    for i, colour in ipairs(wares) do
        local x = (i - 2) * 0.84
        model:box(dark, { x - 0.37, 0.77, -0.25 }, { x + 0.37, 0.9, 0.33 })
        for k = 0, 5 do
            model:ball(kit.paint(colour), { x + (k % 3 - 1) * 0.23, 0.94, k < 3 and -0.1 or 0.18 }, 0.12)
        end
    end
end

props["fruit-stall"] = function(model) stall(model, "e0604a", { "e04a3c", "8cc050", "f49a3c" }) end
props["flower-stall"] = function(model) stall(model, "56a698", { "f4a8c0", "fce070", "90b8f0" }) end

function props.bench(model)
    legs(model, 0.68, 0.16, 0.09, 0.34)
    model:box(pale, { -0.85, 0.34, -0.22 }, { 0.85, 0.42, 0.24 })
    for x = -0.68, 0.7, 1.36 do model:post(dark, x, -0.24, 0.08, 0.3, 0.88) end
    for y = 0.52, 0.8, 0.2 do model:box(wood, { -0.85, y, -0.2 }, { 0.85, y + 0.14, -0.15 }) end
end

function props.cart(model)
    model:box(boards, { -1.1, 0.4, -0.38 }, { 0.7, 0.9, 0.38 })
    model:turned(straw, { -1.05, 0.84, 0 }, { 1, 0, 0 }, 8, { { 0, 0 }, { 0.25, 0.36 }, { 1.45, 0.36 }, { 1.7, 0 } })
    for side = -1, 1, 2 do
        model:beam(iron, { -0.2, 0.42, side * 0.39 }, { -0.2, 0.42, side * 0.47 }, 0.84, 12, wood)
        model:beam(dark, { 0.6, 0.45, side * 0.3 }, { 1.4, 0.05, side * 0.25 }, 0.07)
    end
    model:beam(dark, { -0.2, 0.42, -0.54 }, { -0.2, 0.42, 0.54 }, 0.16, 6)
end

function props.woodpile(model)
    for row = 0, 2 do
        for x = -0.54 + row * 0.18, 0.55 - row * 0.18, 0.36 do
            model:beam(dark, { x, 0.18 + row * 0.3, -0.3 }, { x, 0.18 + row * 0.3, 0.3 }, 0.37, 7, kit.paint("ecc890"))
        end
    end
end

function props.tent(model)
    local canvas = kit.paint("f4e5c2")
    for side = -1, 1, 2 do
        model:face(canvas, { { side * 1.3, 0, 0.6 }, { side * 1.3, 0, -0.9 }, { 0, 1.6, -0.9 }, { 0, 1.6, 0.6 } })
    end
    for z = -0.9, 0.61, 1.5 do
        model:face(kit.paint("e4d0a4"), { { -1.3, 0, z }, { 1.3, 0, z }, { 0, 1.6, z } })
        model:post(dark, 0, z, 0.06, 1.5, 1.8)
    end
    model:face(kit.paint("5a3828"), { { -0.45, 0, 0.62 }, { 0.45, 0, 0.62 }, { 0, 1.2, 0.62 } })
end

function props.boat(model)
    local rim = { { -1.2, 0 }, { -0.7, 0.36 }, { 0, 0.45 }, { 0.7, 0.36 }, { 1.2, 0 }, { 0.7, -0.36 }, { 0, -0.45 },
        { -0.7, -0.36 } }
    local function at(i, share, y)
        return { rim[(i - 1) % #rim + 1][1] * share, y, rim[(i - 1) % #rim + 1][2] * share - 0.4 }
    end
    local bottom = {}
    for i = 1, #rim do
        model:face(kit.paint("3d8580"), { at(i, 0.75, 0), at(i + 1, 0.75, 0), at(i + 1, 1, 0.32), at(i, 1, 0.32) })
        model:beam(pale, at(i, 1, 0.32), at(i + 1, 1, 0.32), 0.08)
        bottom[i] = at(i, 0.85, 0.13)
    end
    model:face(dark, bottom)
    for x = -0.4, 0.41, 0.8 do model:box(pale, { x - 0.1, 0.24, -0.77 }, { x + 0.1, 0.29, -0.03 }) end
end

props["cellar-mound"] = function(model)
    model:turned(kit.paint("7cb850"), { 0, 0, -1.3 }, { 0, 0, 1 }, 14,
        { { 0, 0 }, { 0.15, 1 }, { 0.5, 1.65 }, { 1, 1.95 }, { 1.4, 1.9 }, { 1.45, 0 } })
    for side = -1, 1, 2 do model:box(stone, { side * 0.95 - 0.22, 0, -0.4 }, { side * 0.95 + 0.22, 1.5, 0.95 }) end
    model:box(stone, { -1.25, 1.5, -0.4 }, { 1.25, 1.82, 1 })
    model:wall(kit.paint("262029"), { -0.75, 0.2 }, { 0.75, 0.2 }, 0, 1.5)
    for i, grey in ipairs({ "4a4450", "78727a", "a8a2a2" }) do
        model:floor(kit.paint(grey), { -0.73, i * 0.25 - 0.05 }, { 0.73, i * 0.25 + 0.2 }, 0.02)
    end
end

local function bed(model, picture)
    model:box(wood, { -0.6, 0, -0.88 }, { 0.6, 0.8, -0.78 })
    model:box(wood, { -0.6, 0, 0.76 }, { 0.6, 0.52, 0.86 })
    model:box(cream, { -0.55, 0.12, -0.78 }, { 0.55, 0.4, 0.76 }, { top = { kit.picture(picture), { 7, 18, 57, 80 } } })
end

props["red-bed"] = function(model) bed(model, "props/red-bed") end
props["blue-bed"] = function(model) bed(model, "props/blue-bed") end

function props.table(model)
    legs(model, 0.76, 0.32, 0.11, 0.56)
    model:box(wood, { -0.9, 0.56, -0.44 }, { 0.9, 0.66, 0.44 })
    model:box(cream, { -0.28, 0.45, -0.45 }, { 0.28, 0.67, 0.45 })
    for x = -0.58, 0.6, 1.16 do model:lathe(cream, { x, 0 }, 8, { { 0.66, 0.12 }, { 0.7, 0.17 }, { 0.68, 0 } }) end
    model:post(kit.paint("fce070", true), 0, 0, 0.06, 0.67, 0.88)
end

props["round-table"] = function(model)
    model:lathe(dark, { 0, 0 }, 12, { { 0, 0.3 }, { 0.08, 0.09 }, { 0.56, 0.09 }, { 0.56, 0.58 },
        { 0.66, 0.58, wood }, { 0.66, 0 } })
    for side = -1, 1, 2 do
        model:lathe(kit.paint("d8d0c0"), { side * 0.2, side * 0.12 }, 6,
            { { 0.66, 0.07 }, { 0.82, 0.07, cream }, { 0.84, 0 } })
    end
end

local function shelves(model, picture)
    model:box(wood, { -0.72, 0, -0.24 }, { 0.72, 1.72, 0.24 }, { front = { kit.picture(picture), { 4, 4, 71, 85 } } })
end

function props.bookshelf(model) shelves(model, "props/bookshelf") end
function props.pantry(model) shelves(model, "props/pantry") end

function props.fireplace(model)
    model:box(stone, { -0.76, 0, -0.26 }, { 0.76, 1.1, 0.24 },
        { front = { kit.picture("props/fireplace"), { 6, 39, 78, 91 } } })
    model:box(dark, { -0.85, 1.1, -0.26 }, { 0.85, 1.23, 0.3 })
    model:box(stone, { -0.54, 1.23, -0.26 }, { 0.54, 2.48, 0.12 })
end

function props.counter(model)
    model:box(dark, { -1.44, 0, -0.32 }, { 1.44, 0.72, 0.32 },
        { front = { kit.picture("props/counter"), { 6, 26, 142, 53 } } })
    model:box(pale, { -1.52, 0.72, -0.4 }, { 1.52, 0.8, 0.4 })
end

function props.cask(model)
    model:box(dark, { -0.55, 0, -0.3 }, { 0.55, 0.2, 0.3 })
    model:turned(wood, { 0, 0.72, -0.4 }, { 0, 0, 1 }, 12,
        { { 0, 0 }, { 0, 0.54, iron }, { 0.1, 0.58, dark }, { 0.4, 0.63 },
        { 0.7, 0.58, iron }, { 0.8, 0.54 }, { 0.8, 0.48, boards }, { 0.77, 0.48 }, { 0.77, 0 } })
    model:beam(kit.paint("ecc055"), { 0, 0.5, 0.36 }, { 0, 0.5, 0.54 }, 0.08)
end

function props.pillar(model)
    model:post(kit.paint("b4aeae"), 0, 0, 0.72, 0, 0.25)
    model:lathe(kit.paint("9a949c"), { 0, 0 }, 8, { { 0.25, 0.3 }, { 1.95, 0.28 } })
    model:post(kit.paint("b4aeae"), 0, 0, 0.72, 1.95, 2.2)
end

function props.barrel(model)
    model:lathe(wood, { 0, 0 }, 10, { { 0, 0.27 }, { 0.13, 0.315, iron }, { 0.2, 0.33, wood }, { 0.39, 0.35 },
        { 0.58, 0.33, iron }, { 0.65, 0.315, wood }, { 0.78, 0.27, pale }, { 0.78, 0.23, dark },
            { 0.75, 0.23, boards }, { 0.75, 0 } })
end

function props.crate(model)
    model:box(kit.pattern("planks", "e0aa66", 0.7), { -0.32, 0, -0.32 }, { 0.32, 0.64, 0.32 })
    legs(model, 0.3, 0.3, 0.09, 0.66)
    for side = -1, 1, 2 do
        model:beam(wood, { -0.3, 0.05, side * 0.31 }, { 0.3, 0.6, side * 0.31 }, 0.07)
        model:beam(wood, { side * 0.31, 0.05, -0.3 }, { side * 0.31, 0.6, 0.3 }, 0.07)
    end
end

for name, build in pairs(props) do
    local model = kit.model(name)
    build(model)
    model:save()
end
