-- The walls of the home and of the arena. The origin of each is a point in its map.
local kit = require("kit")

local timber = kit.paint("6e452e")

local function home()
    local model, picture = kit.model("home"), kit.picture("rooms/home")
    local west, east, north, south, high = -5.9, 5.9, -4.45, 4.6, 2.3
    local function inside(from, to, crop) model:wall(picture, from, to, 0, high, crop) end
    model:object("north")
    inside({ west, north }, { east, north }, { 26, 2, 598, 94 })
    model:box(timber, { west - 0.3, 0, north - 0.3 }, { east + 0.3, high, north - 0.01 })
    for _, side in ipairs({ -1, 1 }) do
        local x = side * east
        model:object(side < 0 and "west" or "east")
        inside({ x, north }, { x, 0 }, { 26, 2, 216, 94 })
        inside({ x, south }, { x, 0 }, { 26, 2, 216, 94 })
        model:box(timber, { x + side * 0.155 - 0.145, 0, north }, { x + side * 0.155 + 0.145, high, south })
        -- Low, as in 2D, so that the room can be seen into.
        model:object(side < 0 and "south-west" or "south-east")
        model:box(kit.paint("f4e5c2"), { side * 3.6 - 2.6, 0, south }, { side * 3.6 + 2.6, 0.7, south + 0.3 })
        model:box(timber, { side * 3.6 - 2.62, 0.7, south - 0.03 }, { side * 3.6 + 2.62, 0.82, south + 0.33 })
        model:post(kit.paint("b57a46"), side * 1.05, south + 0.15, 0.24, 0, 1.1)
    end
    model:save()
end

--- The stands are the arena's own picture, raised into a slope.
local function arena()
    local model, picture, stone = kit.model("arena"), kit.picture("rooms/arena"), kit.pattern("stones", "dccfb4", 1.2)
    local function spot(x, y, height) return { (x - 672) / 48, height, (y - 480) / 48 } end
    local function stand(name, inner, outer, high)
        model:object(name)
        for i = 1, #inner - 1 do
            local pixels, spots, uvs = { inner[i], inner[i + 1], outer[i + 1], outer[i] }, {}, {}
            for k, pixel in ipairs(pixels) do
                spots[k] = spot(pixel[1], pixel[2], k <= 2 and 0.6 or high)
                uvs[k] = { pixel[1] / picture.size[1], 1 - pixel[2] / picture.size[2] }
            end
            table.insert(model.faces, { material = picture, spots = spots, uvs = uvs })
            for k = 1, 4 do
                local from, to = spots[k], spots[k % 4 + 1]
                model:face(stone, { { from[1], 0, from[3] }, { to[1], 0, to[3] }, to, from })
            end
        end
    end
    local function mirrored(pixels)
        local others = {}
        for i, pixel in ipairs(pixels) do others[i] = { 1344 - pixel[1], pixel[2] } end
        return others
    end
    local side = { { { 220, 160 }, { 194, 186 }, { 194, 768 }, { 208, 782 } },
        { { 170, 76 }, { 60, 190 }, { 60, 750 }, { 170, 866 } } }
    local south = { { { 208, 782 }, { 616, 782 } }, { { 170, 866 }, { 616, 880 } } }
    stand("north", { { 220, 160 }, { 1124, 160 } }, { { 170, 76 }, { 1174, 76 } }, 2.2)
    stand("west", side[1], side[2], 2.2)
    stand("east", mirrored(side[1]), mirrored(side[2]), 2.2)
    -- Low, so that the floor can be seen over it.
    stand("south-west", south[1], south[2], 0.9)
    stand("south-east", mirrored(south[1]), mirrored(south[2]), 0.9)
    model:save()
end

home()
arena()
