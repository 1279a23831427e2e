# Rows as a completion for fish.
function quoted(text) {
    gsub(/['\\]/, "\\\\&", text)
    return "'" text "'"
}

function values(argument) {
    if (argument == "") return ""
    if (argument ~ /^DIR/) return " -x -a '(__fish_complete_directories)'"
    if (argument ~ /^FILE/) return " -r -F"
    return gsub(/\|/, " ", argument) && argument !~ /[A-Z]/ ? " -x -a '" argument "'" : " -x"
}

BEGIN { print "# Completion for " name ", made from its --help." }

$1 == "command" {
    commands = commands " " $2
    print "complete -c " name " -n __fish_use_subcommand -f -a " $2 " -d " quoted($3)
}

$1 == "option" {
    condition = $2 != "" ? "__fish_seen_subcommand_from " $2 : commands ? "not __fish_seen_subcommand_from" commands : "true"
    print "complete -c " name " -n '" condition "' -l " substr($3, 3) values($4) " -d " quoted($5)
}
