package shape

import (
	"fmt"
	"iter"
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

// Table yields the lines of a table with a row for each path, in the colours of screen.
func (s *Shape) Table(screen terminal.Stream) iter.Seq[string] {
	s.foldData()
	return func(yield func(string) bool) {
		pathCells, typeCells, countCells := len("PATH"), len("TYPES"), len("COUNT")
		s.root.walk("", func(path string, n *node) bool {
			pathCells = max(pathCells, min(terminal.Width(path), widestPadding))
			typeCells = max(typeCells, min(len(n.types()), widestPadding))
			countCells = max(countCells, len(strconv.FormatInt(n.total(), 10)))
			return true
		})
		row := func(color terminal.Color, path, types, count, example string) string {
			padding := strings.Repeat(" ", max(pathCells-terminal.Width(path), 0))
			line := fmt.Sprintf("%s%s  %-*s  %*s  %s", screen.Paint(color, path), padding, typeCells, types, countCells, count, example)
			return strings.TrimRight(line, " ") + "\n"
		}
		if !yield(screen.Paint(terminal.Bold, strings.TrimSuffix(row("", "PATH", "TYPES", "COUNT", "EXAMPLE"), "\n")) + "\n") {
			return
		}
		s.root.walk("", func(path string, n *node) bool {
			example := screen.Paint(terminal.Green, terminal.Head(terminal.Escape(n.example, ""), exampleCells))
			if n.isCut {
				example = strings.TrimLeft(example+" (not all paths below are listed)", " ")
			}
			return yield(row(terminal.Blue, path, n.types(), strconv.FormatInt(n.total(), 10), example))
		})
	}
}

// walk yields n, whose path is at, and all below it.
func (n *node) walk(at string, yield func(string, *node) bool) bool {
	if n == nil {
		return true
	}
	shown := at
	if !strings.HasPrefix(at, ".") {
		shown = "." + at
	}
	if !yield(shown, n) {
		return false
	}
	for _, member := range n.members {
		step := terminal.Escape(path.Format([]string{member.name}), "")
		if member.name == "*" {
			step = `["*"]`
		}
		if !member.walk(at+step, yield) {
			return false
		}
	}
	return n.anyMember.walk(at+".*", yield) && n.element.walk(at+"[]", yield)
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
