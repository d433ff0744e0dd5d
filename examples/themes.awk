# Counts how the named mates agree with the themes of Lichess's puzzles:
#
#   matelane scan --play Moves --only checkmate --fields Themes,pattern PUZZLES | awk -f examples/themes.awk

# `backRankMate` is `back-rank`, and `morphysMate` is `morphy`.
function pattern_for(theme) {
    sub(/s?Mate$/, "", theme)
    gsub(/[[:upper:]]/, "-&", theme)
    return tolower(theme)
}

BEGIN { FS = "," }

NR > 1 {
    # 1 for the theme, 2 for the pattern, and so 3 for both.
    split("", given)
    for (i = split($1, words, " "); i > 0; i--) if (words[i] ~ /Mate$/) given[pattern_for(words[i])] += 1
    for (i = split($2, words, " "); i > 0; i--) given[words[i]] += 2
    for (name in given) {
        names[name]
        count[name, given[name]]++
    }
}

END {
    print "pattern,both,theme_alone,pattern_alone"
    fflush()
    for (name in names) printf "%s,%d,%d,%d\n", name, count[name, 3], count[name, 1], count[name, 2] | "sort"
    close("sort")
}
