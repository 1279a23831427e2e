# Rows as a completion for bash.
function values(argument) {
    if (argument ~ /^DIR/) return "-d"
    if (argument ~ /^FILE/) return "-f"
    return gsub(/\|/, " ", argument) && argument !~ /[A-Z]/ ? "-W '" argument "'" : ""
}

$1 == "command" { commands = commands " " $2 }
$1 == "option" { flags[$2] = flags[$2] " " $3 }
$1 == "option" && $4 != "" { cases = cases "        '" $2 " " $3 "') offer=(" values($4) ") ;;\n" }

END {
    function_name = "_" name
    gsub(/-/, "_", function_name)
    print "# Completion for " name ", made from its --help."
    print function_name "() {"
    print "    local word=$2 before=$3 command= flags= offer"
    print "    if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi"
    print "    if ((COMP_CWORD > 1)) && [[ '" commands " ' == *\" ${COMP_WORDS[1]} \"* ]]; then command=${COMP_WORDS[1]}; fi"
    print "    case $command in"
    for (command in flags) print "        '" command "') flags='" flags[command] "' ;;"
    print "    esac"
    print "    offer=(-f)"
    print "    if [[ $word == -* || -z $command ]]; then offer=(-W \"$flags\"); fi"
    print "    if ((COMP_CWORD == 1)); then offer=(-W \"" commands " $flags\"); fi"
    print "    case \"$command $before\" in"
    print cases "    esac"
    print "    mapfile -t COMPREPLY < <(compgen \"${offer[@]}\" -- \"$word\")"
    print "}"
    print "complete -o filenames -F " function_name " " name
}
