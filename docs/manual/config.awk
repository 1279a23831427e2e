# The output of 'tusk-server config' as a manual page.
BEGIN {
    print ".TH TUSK.CONF 5 " heading
    print ".SH NAME\ntusk.conf \\- the settings of a Tusk server"
    print ".SH DESCRIPTION\nEach line is a \\fB[section]\\fR, a \\fBkey = value\\fR or a comment, which starts with # or ;."
    print "Values may be in quotes. Times have a unit, as in 90s, 15m, 6h or 7d.\n.PP"
}

/^# / { comment = comment roff(substr($0, 3)) "\n" }
/^\[/ { printf "%s.SH %s\n", comment, $0; comment = "" }
/^#[^ ]/ { printf ".TP\n\\fB%s\\fR\n%s", roff(substr($0, 2)), comment; comment = "" }

END { print ".SH SEE ALSO\n.BR tusk\\-server (6)" }
