package report

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Table is lines of cells; the first line holds the headings and the first column the labels.
type Table [][]string

// String returns Markdown whose columns line up in a terminal too.
func (t Table) String() string {
	widths := make([]int, len(t[0]))
	for _, line := range t {
		for i, cell := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var out strings.Builder
	for n, line := range t {
		fmt.Fprintf(&out, "| %-*s |", widths[0], line[0])
		for i := 1; i < len(line); i++ {
			fmt.Fprintf(&out, " %*s |", widths[i], line[i])
		}
		if n == 0 {
			out.WriteString("\n|" + strings.Repeat("-", widths[0]+2) + "|")
			for _, width := range widths[1:] {
				out.WriteString(strings.Repeat("-", width+1) + ":|")
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}
