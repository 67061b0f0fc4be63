"""Draws the runners' times, as dots on a logarithmic scale."""

import math

LEFT, DECADE, ROW = 130, 150, 26


def chart(milliseconds):
    rows, height = sorted(milliseconds.items(), key=lambda item: item[1]), ROW * (len(milliseconds) + 2)
    shapes = [f'<rect width="{LEFT + 4 * DECADE + 50}" height="{height}" fill="white"/>']
    for power, label in enumerate(("1 ms", "10 ms", "100 ms", "1 s", "10 s")):
        x = LEFT + power * DECADE
        shapes.append(f'<path d="M{x} 8V{height - ROW}" stroke="#ddd"/>')
        shapes.append(f'<text x="{x}" y="{height - 8}" text-anchor="middle" fill="#555">{label}</text>')
    for number, (name, time) in enumerate(rows, 1):
        x, y = round(LEFT + DECADE * math.log10(time)), number * ROW
        colour = "#2456c9" if name.startswith("grader") else "#555"
        shapes.append(f'<text x="{LEFT - 12}" y="{y + 5}" text-anchor="end" fill="{colour}">{name}</text>')
        shapes.append(f'<circle cx="{x}" cy="{y}" r="6" fill="{colour}"/>')
        shapes.append(f'<text x="{x + 12}" y="{y + 5}" fill="{colour}">{time:.{int(time < 100)}f} ms</text>')
    size = f'width="{LEFT + 4 * DECADE + 50}" height="{height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">',
            *shapes,
            "</svg>\n",
        ]
    )
