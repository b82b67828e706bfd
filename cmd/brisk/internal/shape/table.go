package shape

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/briskjson/json/cmd/brisk/internal/terminal"
	"github.com/briskjson/json/internal/path"
)

var kindNames = [kinds]string{"object", "array", "string", "number", "boolean", "null"}

const (
	widestPadding = 60 // a longer cell pushes only its own row aside
	exampleCells  = 40
)

// Table hands write the lines of a table with a row for each path, in the colours of screen.
func (s *Shape) Table(screen terminal.Stream, write func(line string)) {
	s.foldData()
	pathCells, typeCells, countCells := len("PATH"), len("TYPES"), len("COUNT")
	s.root.walk("", func(path string, n *node) {
		pathCells = max(pathCells, min(terminal.Width(path), widestPadding))
		typeCells = max(typeCells, min(len(n.types()), widestPadding))
		countCells = max(countCells, len(strconv.FormatInt(n.total(), 10)))
	})
	row := func(color terminal.Color, path, types, count, example string) string {
		padding := strings.Repeat(" ", max(pathCells-terminal.Width(path), 0))
		line := fmt.Sprintf("%s%s  %-*s  %*s  %s", screen.Paint(color, path), padding, typeCells, types, countCells, count, example)
		return strings.TrimRight(line, " ")
	}
	write(screen.Paint(terminal.Bold, row("", "PATH", "TYPES", "COUNT", "EXAMPLE")))
	s.root.walk("", func(path string, n *node) {
		example := screen.Paint(terminal.Green, terminal.Head(terminal.Escape(n.example, ""), exampleCells))
		if n.isCut {
			example = strings.TrimLeft(example+" (not all paths below are listed)", " ")
		}
		write(row(terminal.Blue, path, n.types(), strconv.FormatInt(n.total(), 10), example))
	})
}

// walk calls f for n, whose path is at, and for all below it.
func (n *node) walk(at string, f func(string, *node)) {
	if n == nil {
		return
	}
	shown := at
	if !strings.HasPrefix(at, ".") {
		shown = "." + at
	}
	f(shown, n)
	for _, member := range n.members {
		step := terminal.Escape(path.Format([]string{member.name}), "")
		if member.name == "*" {
			step = `["*"]`
		}
		member.walk(at+step, f)
	}
	n.anyMember.walk(at+".*", f)
	n.element.walk(at+"[]", f)
}

// types names the kinds of n's values, with their counts if there are several.
func (n *node) types() string {
	var names []string
	for k, count := range n.counts {
		if count > 0 && count == n.total() {
			return kindNames[k]
		} else if count > 0 {
			names = append(names, fmt.Sprintf("%s %d", kindNames[k], count))
		}
	}
	return strings.Join(names, ", ")
}
