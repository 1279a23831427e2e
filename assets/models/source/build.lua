-- Writes every model, and their materials. Run it in assets/models: lua source/build.lua
package.path = "source/?.lua"
require("houses")
require("props")
require("rooms")
require("kit").save_materials()
