package main

import (
	"fmt"
	"html"
	"math"
	"runtime"
	"slices"
	"strings"

	brisk "github.com/briskjson/json"
)

// charted lists the groups that the chart shows, in its order.
var charted = []struct{ group, label string }{
	{"decode-struct", "Decode into structs"},
	{"encode-struct", "Encode structs"},
	{"valid", "Validate"},
	{"next-token", "Read tokens"},
	{"tree", "Parse a document"},
}

var series = []struct {
	label, colour string
	pick          func(row) result
}{
	{ours, "#1f6feb", func(r row) result { return r.result(ours) }},
	{"best other library", "#8c959f", row.bestPeer},
	{"encoding/json", "#d0d7de", func(r row) result { return r.result(standard.name) }},
}

// meanSpeed returns the geometric mean over the rows, or 0 unless every row has a speed.
func meanSpeed(rows []row, pick func(row) result) float64 {
	logSum := 0.0
	for _, r := range rows {
		if !pick(r).timed() {
			return 0
		}
		logSum += math.Log(median(pick(r).speeds))
	}
	return math.Exp(logSum / float64(len(rows)))
}

// chart returns an SVG image with a cluster of bars for each charted group, each on a scale of its own.
func chart(sections []section, origin string) string {
	const width, left, longest, barHeight, gap = 720, 160, 370, 16, 14
	var body strings.Builder
	y := 54
	for _, c := range charted {
		i := slices.IndexFunc(sections, func(s section) bool { return s.name == c.group && len(s.rows) > 0 })
		if i < 0 {
			continue
		}
		var speeds []float64
		for _, s := range series {
			speeds = append(speeds, meanSpeed(sections[i].rows, s.pick))
		}
		fmt.Fprintf(&body, "<text x='16' y='%d' font-weight='600'>%s</text>\n", y+12, c.label)
		for k, s := range series {
			if speeds[k] > 0 {
				length := longest * speeds[k] / slices.Max(speeds)
				fmt.Fprintf(&body, "<rect x='%d' y='%d' width='%.0f' height='%d' fill='%s'/>", left, y, length, barHeight-2, s.colour)
				fmt.Fprintf(&body, "<text x='%.0f' y='%d'><tspan font-weight='600'>%.0f</tspan> %s</text>\n", left+length+6, y+12, speeds[k], s.label)
				y += barHeight
			}
		}
		y += gap
	}
	return fmt.Sprintf(`<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='system-ui, sans-serif' font-size='12' fill='#1f2328'>
<rect width='100%%' height='100%%' rx='6' fill='#fff'/>
<text x='16' y='22' font-size='14' font-weight='600'>MB/s, geometric mean over the documents (higher is better)</text>
<text x='16' y='39' fill='#59636e'>Documents: %s. %s, kernel %s.</text>
%s</svg>
`, width, y, html.EscapeString(origin), runtime.Version(), brisk.Kernel(), body.String())
}
