# Rows as a manual page. They take the place of the line @HELP@ in the program's own page.
function add(line) { body = body line "\n" }

$1 == "usage" && $2 == "" {
    add(synopses++ ? ".br" : ".SH SYNOPSIS")
    add("\\fB" roff(name) "\\fR" roff(substr($3, length(name) + 1)))
}

$1 == "usage" && $2 != "" {
    if (!commands++) add(".SH COMMANDS")
    add($2 == latest ? ".br" : ".SS " roff($2))
    add("\\fB" roff(name " " $2) "\\fR" roff(substr($3, length(name " " $2) + 1)))
    latest = $2
}

$1 == "text" && $3 != "" {
    if (previous != "text" || was_blank) add($2 == "" && !described++ ? ".SH DESCRIPTION" : ".PP")
    add(roff($3))
}

$1 == "option" && ($2 == "" || $3 !~ /^--(help|version)$/) {
    if ($2 == "" && !options++) add(".SH OPTIONS")
    add(".TP\n\\fB" roff($3) "\\fR" ($4 == "" ? "" : " \\fI" roff($4) "\\fR"))
    add(roff($5))
}

{ previous = $1; was_blank = $3 == "" }

END {
    print ".TH " toupper(name) " 6 " heading
    while ((getline line <page) > 0) printf "%s", line == "@HELP@" ? body : line "\n"
}
