-- Builds low-polygon models and writes them as OBJ. Lengths are metres: x runs east, y up and z south.
local kit = { materials = {} }

---@alias Spot number[] x, y and z
---@alias Crop number[] left, top, right and bottom, in a picture's pixels

---@class Material
---@field name string
---@field colour string
---@field image string? under assets/art
---@field span number? the metres that a pattern covers before it repeats
---@field size number[]? a picture's, in pixels
---@field glows boolean?

local function register(material)
    kit.materials[material.name] = kit.materials[material.name] or material
    return kit.materials[material.name]
end

---@param colour string such as "b57a46"
---@param glows boolean?
---@return Material
function kit.paint(colour, glows)
    return register({ name = (glows and "glow-" or "paint-") .. colour, colour = colour, glows = glows })
end

---@return Material
function kit.pattern(name, colour, span)
    return register({ name = name .. "-" .. colour, colour = colour, image = "patterns/" .. name, span = span })
end

---@param image string such as "props/table"
---@return Material
function kit.picture(image)
    local file = assert(io.open("../art/" .. image .. ".png", "rb"))
    local header = file:read(24)
    file:close()
    local size = { header:byte(19) * 256 + header:byte(20), header:byte(23) * 256 + header:byte(24) }
    return register({ name = image:gsub("/", "-"), colour = "ffffff", image = image, size = size })
end

local function minus(a, b) return { a[1] - b[1], a[2] - b[2], a[3] - b[3] } end
local function dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
local function step(a, way, far) return { a[1] + way[1] * far, a[2] + way[2] * far, a[3] + way[3] * far } end
local function unit(a) return step({ 0, 0, 0 }, a, 1 / math.sqrt(dot(a, a))) end
local function cross(a, b)
    return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

---@class Model
---@field name string
local Model = {}
Model.__index = Model

---@return Model
function kit.model(name)
    return setmetatable({ name = name, objects = {} }, Model):object(name)
end

--- Begins an object. Each turns translucent on its own.
function Model:object(name)
    self.faces = {}
    table.insert(self.objects, { name = name, faces = self.faces })
    return self
end

--- A pattern's rows run along the first edge.
local function pattern_uvs(spots, span)
    local along = unit(minus(spots[2], spots[1]))
    local up = unit(cross(cross(along, minus(spots[#spots], spots[1])), along))
    local uvs = {}
    for i, spot in ipairs(spots) do
        uvs[i] = { dot(spot, along) / span, dot(spot, up) / span }
    end
    return uvs
end

local function pixel_uv(material, x, y) return { x / material.size[1], 1 - y / material.size[2] } end

--- A flat face, anticlockwise from its bottom left corner. One that shows a picture has four corners.
---@param material Material
---@param spots Spot[]
---@param crop Crop?
function Model:face(material, spots, crop)
    local uvs = material.span and pattern_uvs(spots, material.span)
    if crop then
        uvs = { pixel_uv(material, crop[1], crop[4]), pixel_uv(material, crop[3], crop[4]),
            pixel_uv(material, crop[3], crop[2]), pixel_uv(material, crop[1], crop[2]) }
    end
    table.insert(self.faces, { material = material, spots = spots, uvs = uvs })
end

--- An upright rectangle, from one { x, z } on the ground to another.
function Model:wall(material, from, to, low, high, crop)
    self:face(material, { { from[1], low, from[2] }, { to[1], low, to[2] }, { to[1], high, to[2] },
        { from[1], high, from[2] } }, crop)
end

--- A level rectangle, from its north-west { x, z } to its south-east.
function Model:floor(material, min, max, y, crop)
    self:face(material, { { min[1], y, max[2] }, { max[1], y, max[2] }, { max[1], y, min[2] },
        { min[1], y, min[2] } }, crop)
end

--- A round piece of a picture, facing south.
---@param circle number[] its centre and radius, in pixels
function Model:emblem(picture, circle, centre, radius)
    local spots, uvs = {}, {}
    for i = 1, 16 do
        local x, y = math.cos(i * math.pi / 8), math.sin(i * math.pi / 8)
        spots[i] = { centre[1] + x * radius, centre[2] + y * radius, centre[3] }
        uvs[i] = pixel_uv(picture, circle[1] + x * circle[3], circle[2] - y * circle[3])
    end
    table.insert(self.faces, { material = picture, spots = spots, uvs = uvs })
end

---@param min Spot
---@param max Spot
---@param pictures { front: table?, top: table? }? each a picture and its Crop
function Model:box(material, min, max, pictures)
    local front, top = (pictures or {}).front or { material }, (pictures or {}).top or { material }
    local x0, z0, x1, z1 = min[1], min[3], max[1], max[3]
    self:wall(front[1], { x0, z1 }, { x1, z1 }, min[2], max[2], front[2])
    self:wall(material, { x1, z1 }, { x1, z0 }, min[2], max[2])
    self:wall(material, { x1, z0 }, { x0, z0 }, min[2], max[2])
    self:wall(material, { x0, z0 }, { x0, z1 }, min[2], max[2])
    self:floor(top[1], { x0, z0 }, { x1, z1 }, max[2], top[2])
    if min[2] > 1 then self:floor(material, { x1, z0 }, { x0, z1 }, min[2]) end
end

--- A square upright.
function Model:post(material, x, z, thickness, low, high)
    local half = thickness / 2
    self:box(material, { x - half, low, z - half }, { x + half, high, z + half })
end

local function ring(centre, across, up, radius, sides)
    local spots = {}
    for i = 1, sides do
        local angle = (i - 0.5) * 2 * math.pi / sides
        spots[i] = step(step(centre, across, radius * math.cos(angle)), up, radius * math.sin(angle))
    end
    return spots
end

--- Turned about the line from `from` along `way`.
---@param profile table[] each a distance along it, a radius, and optionally the material from there on
function Model:turned(material, from, way, sides, profile)
    way = unit(way)
    local across = unit(cross(math.abs(way[2]) > 0.99 and { 0, 0, 1 } or { 0, 1, 0 }, way))
    local up = cross(way, across)
    local last
    for _, level in ipairs(profile) do
        local this = ring(step(from, way, level[1]), across, up, math.max(level[2], 0.002), sides)
        for i = 1, last and sides or 0 do
            local after = i % sides + 1
            self:face(material, { last[i], last[after], this[after], this[i] })
        end
        material, last = level[3] or material, this
    end
end

--- The same about an upright at { x, z }.
function Model:lathe(material, at, sides, profile)
    self:turned(material, { at[1], 0, at[2] }, { 0, 1, 0 }, sides, profile)
end

--- A length of timber, square unless it is given more sides.
function Model:beam(material, from, to, thickness, sides, ends)
    local way = minus(to, from)
    local length, radius = math.sqrt(dot(way, way)), thickness * (sides and 0.5 or 0.7)
    self:turned(ends or material, from, way, sides or 4,
        { { 0, 0 }, { 0, radius, material }, { length, radius, ends }, { length, 0 } })
end

function Model:ball(material, centre, radius)
    self:turned(material, centre, { 0, 1, 0 }, 6,
        { { -0.4 * radius, radius }, { 0.5 * radius, 0.85 * radius }, { radius, 0 } })
end

local function numbers(values)
    local words = {}
    for i, value in ipairs(values) do
        words[i] = ("%.3f"):format(math.abs(value) < 0.0005 and 0 or value):gsub("%.?0*$", "")
    end
    return table.concat(words, " ")
end

--- Returns a function that gives the number of a vertex, and writes it the first time.
local function numbering(lines, keyword)
    local known, count = {}, 0
    return function(values)
        local line = keyword .. " " .. numbers(values)
        if not known[line] then
            count = count + 1
            known[line] = count
            table.insert(lines, line)
        end
        return known[line]
    end
end

--- Gathered by material, since each change of it is another call to OpenGL.
local function by_material(faces)
    local groups, group_of = {}, {}
    for _, face in ipairs(faces) do
        if not group_of[face.material] then
            group_of[face.material] = {}
            table.insert(groups, group_of[face.material])
        end
        table.insert(group_of[face.material], face)
    end
    return groups
end

local function save(name, lines)
    local file = assert(io.open(name, "w"))
    assert(file:write("# Written by source/build.lua\n", table.concat(lines, "\n"), "\n"))
    assert(file:close())
end

local function material_lines(material, lines)
    local colour = {}
    for i = 1, 3 do colour[i] = tonumber(material.colour:sub(2 * i - 1, 2 * i), 16) / 255 end
    table.insert(lines, ("newmtl %s\nKd %s"):format(material.name, numbers(colour)))
    if material.glows then table.insert(lines, "Ke 1 1 1") end
    if material.image then table.insert(lines, ("map_Kd ../art/%s.png"):format(material.image)) end
end

local function face_line(face, spot_number, uv_number)
    local corners = {}
    for i, spot in ipairs(face.spots) do
        corners[i] = spot_number(spot) .. (face.uvs and "/" .. uv_number(face.uvs[i]) or "")
    end
    return "f " .. table.concat(corners, " ")
end

function Model:save()
    local vertices, faces = { "mtllib village.mtl" }, {}
    local spot_number, uv_number = numbering(vertices, "v"), numbering(vertices, "vt")
    for _, object in ipairs(self.objects) do
        if #object.faces > 0 then table.insert(faces, "o " .. object.name) end
        for _, group in ipairs(by_material(object.faces)) do
            table.insert(faces, "usemtl " .. group[1].material.name)
            for _, face in ipairs(group) do table.insert(faces, face_line(face, spot_number, uv_number)) end
        end
    end
    save(self.name .. ".obj", { table.concat(vertices, "\n"), table.concat(faces, "\n") })
end

function kit.save_materials()
    local names, lines = {}, {}
    for name in pairs(kit.materials) do table.insert(names, name) end
    table.sort(names)
    for _, name in ipairs(names) do material_lines(kit.materials[name], lines) end
    save("village.mtl", lines)
end

return kit
