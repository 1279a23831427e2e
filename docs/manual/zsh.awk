# Rows as a completion for zsh.
function escaped(text) {
    gsub(/\[|\]|:|\\/, "\\\\&", text)
    gsub(/'/, "'\\''", text)
    return text
}

function values(argument) {
    if (argument ~ /^DIR/) return "_files -/"
    if (argument ~ /^FILE/) return "_files"
    return gsub(/\|/, " ", argument) && argument !~ /[A-Z]/ ? "(" argument ")" : " "
}

$1 == "command" { commands = commands " '" $2 ":" escaped($3) "'" }

$1 == "option" {
    value = $4 == "" ? "" : ":" escaped($4) ":" values($4)
    specs[$2] = specs[$2] " \\\n        '" $3 (value ? "=" : "") "[" escaped($5) "]" value "'"
}

END {
    print "#compdef " name "\n# Made from its --help."
    print "local -a commands=(" commands " )"
    print "if (( CURRENT == 2 && $#commands )); then _describe command commands; fi"
    print "case ${words[2]}:$(( CURRENT > 2 )) in"
    for (command in specs) {
        if (command != "") print "    " command ":1) shift words; (( CURRENT-- )); _arguments '*:file:_files'" specs[command] " ;;"
    }
    print "    *) _arguments" specs[""] " ;;\nesac"
}
