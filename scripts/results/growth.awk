# Draws the table of estimates.awk in SVG.
BEGIN { FS = "," }
NR > 1 { last = $1; for (column = 2; column <= 4; column++) digits[column, last] = $column }

function x(n) { return 70 + 400 * (n - 1) / (last - 1) }
function y(power) { return 350 - 300 * power / top }
function text(at_x, at_y, anchor, colour, words) {
    printf "<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>\n", at_x, at_y, anchor, colour, words
}

function curve(column, colour, name,    n, points) {
    for (n = 1; n <= last; n++) {
        points = points sprintf(" %.1f,%.1f", x(n), y(digits[column, n]))
        printf "<circle cx='%.1f' cy='%.1f' r='2.5' fill='%s'/>\n", x(n), y(digits[column, n]), colour
    }
    printf "<polyline points='%s' fill='none' stroke='%s'/>\n", points, colour
    text(x(last) + 10, y(digits[column, last]) + 4, "start", colour, name)
}

END {
    top = 50 * (int(digits[2, last] / 50) + 1)
    print "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 400' font-family='sans-serif' font-size='13'>"
    print "<rect width='640' height='400' fill='white'/>"
    text(270, 25, "middle", "black", "Games on n×n, and two estimates")
    for (power = 0; power <= top; power += 50) {
        printf "<path d='M70 %.1fh400' stroke='#ddd'/>\n", y(power)
        text(62, y(power) + 4, "end", "black", "10<tspan dy='-5' font-size='10'>" power "</tspan>")
    }
    for (n = 1; n <= last; n += 2) text(x(n), 370, "middle", "black", n)
    text(270, 390, "middle", "black", "n")
    curve(2, "#6b3a1e", "games")
    curve(3, "#b07d00", "hook-length formula")
    curve(4, "#2f6690", "ordered antichains")
    print "</svg>"
}
