# Draws lines of "n seconds megabytes" as two charts with logarithmic axes, in SVG.
{ n[NR] = $1; figure[0, NR] = $2; figure[1, NR] = $3 }

function x(side) { return left + 20 + 260 * (side - n[1]) / (n[NR] - n[1]) }
function y(value) { return 250 - 200 * (log(value) / log(10) - low) / (high - low) }
function floor(value) { return value < int(value) ? int(value) - 1 : int(value) }
function text(at_x, at_y, anchor, words) {
    printf "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>\n", at_x, at_y, anchor, words
}

function chart(which, title,    i, power, points) {
    left = 60 + 380 * which
    low = floor(log(figure[which, 1]) / log(10))
    high = floor(log(figure[which, NR]) / log(10)) + 1
    text(left + 150, 25, "middle", title)
    for (power = low; power <= high; power++) {
        printf "<path d='M%d %.1fh300' stroke='#ddd'/>\n", left, y(10 ^ power)
        text(left - 6, y(10 ^ power) + 4, "end", 10 ^ power)
    }
    for (i = 1; i <= NR; i++) {
        points = points sprintf(" %.1f,%.1f", x(n[i]), y(figure[which, i]))
        printf "<circle cx='%.1f' cy='%.1f' r='3' fill='#6b3a1e'/>\n", x(n[i]), y(figure[which, i])
        text(x(n[i]), 270, "middle", n[i])
    }
    printf "<polyline points='%s' fill='none' stroke='#6b3a1e'/>\n", points
    text(left + 150, 290, "middle", "n")
}

END {
    print "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 770 300' font-family='sans-serif' font-size='13'>"
    print "<rect width='770' height='300' fill='white'/>"
    chart(0, "Seconds for one pass of count n×n")
    chart(1, "Peak megabytes")
    print "</svg>"
}
