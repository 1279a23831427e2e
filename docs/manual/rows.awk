# One --help as rows, whose fields are parted by tabs. COMMAND is empty for the program itself.
#   command COMMAND SUMMARY
#   usage   COMMAND LINE
#   text    COMMAND LINE
#   option  COMMAND FLAG ARGUMENT HELP
BEGIN { OFS = "\t"; part = "usage" }

/^Options:$/ { part = "options"; next }
/^Commands/ { part = "commands"; next }
part == "usage" && /^$/ { part = "text"; next }

part == "usage" {
    sub(/^(Usage:)? +/, "")
    if (!command && NF == 3 && $2 !~ /^-/ && $3 == "--help") print "command", $2, ""
    else print "usage", command, $0
}

part == "text" { print "text", command, $0 }

(part == "commands" || part == "options") && NF {
    sub(/^ +/, "")
    match($0, /  +/)
    form = substr($0, 1, RSTART - 1)
    help = substr($0, RSTART + RLENGTH)
    if (part == "commands") print "command", form, help
    else print "option", command, $1, substr(form, length($1) + 2), help
}
