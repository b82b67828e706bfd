package report

import (
	"fmt"
	"html"
	"runtime"
	"strings"

	brisk "github.com/briskjson/json"
)

// A Cluster is the speeds of one job in MB/s. Its bars have a scale of their own, and a speed of 0 has none.
type Cluster struct {
	Heading, Label                        string // Neighbours with the same heading stand under one.
	Everywhere, Brisk, BestPeer, Standard float64
}

// Chart returns an SVG image of the clusters, which this process has measured.
func Chart(clusters []Cluster) string {
	const width, left, longest, barHeight, gap = 720, 160, 370, 16, 14
	var body strings.Builder
	y := 38
	for i, c := range clusters {
		if i == 0 || c.Heading != clusters[i-1].Heading {
			fmt.Fprintf(&body, "<text x='16' y='%d' font-size='13' font-weight='600'>%s</text>\n", y+12, html.EscapeString(c.Heading))
			y += barHeight + gap/2
		}
		fmt.Fprintf(&body, "<text x='16' y='%d'>%s</text>\n", y+12, html.EscapeString(c.Label))
		for _, bar := range []struct {
			speed         float64
			label, colour string
		}{
			{c.Everywhere, "brisk, with everywhere", "#0a3069"},
			{c.Brisk, "brisk", "#1f6feb"},
			{c.BestPeer, "best other library", "#8c959f"},
			{c.Standard, "encoding/json", "#d0d7de"},
		} {
			if bar.speed > 0 {
				length := longest * bar.speed / max(c.Everywhere, c.Brisk, c.BestPeer, c.Standard)
				fmt.Fprintf(&body, "<rect x='%d' y='%d' width='%.0f' height='%d' fill='%s'/>", left, y, length, barHeight-2, bar.colour)
				fmt.Fprintf(&body, "<text x='%.0f' y='%d'><tspan font-weight='600'>%.0f</tspan> %s</text>\n", left+length+6, y+12, bar.speed, bar.label)
				y += barHeight
			}
		}
		y += gap
	}
	return fmt.Sprintf(`<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='system-ui, sans-serif' font-size='12' fill='#1f2328'>
<rect width='100%%' height='100%%' rx='6' fill='#fff'/>
<text x='16' y='24' font-size='14' font-weight='600'>MB/s, geometric means (higher is better; %s, kernel %s)</text>
%s</svg>
`, width, y, runtime.Version(), brisk.Kernel(), body.String())
}
