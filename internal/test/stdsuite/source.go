package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// A source is a parsed Go file and the edits to make in it. Edits keep the line numbers, so that a failure names
// the line in GOROOT.
type source struct {
	file  *ast.File
	text  string
	edits []edit
}

type edit struct {
	from, to token.Pos
	text     string
}

func parse(name, text string) (*source, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	return &source{file: file, text: text}, err
}

func (s *source) between(from, to token.Pos) string {
	return s.text[from-s.file.FileStart : to-s.file.FileStart]
}

func (s *source) of(n ast.Node) string { return s.between(n.Pos(), n.End()) }

func (s *source) put(from, to token.Pos, text string) {
	s.edits = append(s.edits, edit{from, to, text + strings.Repeat("\n", strings.Count(s.between(from, to), "\n"))})
}

func (s *source) replace(n ast.Node, text string)  { s.put(n.Pos(), n.End(), text) }
func (s *source) insert(at token.Pos, text string) { s.put(at, at, text) }

func (s *source) wrap(n ast.Node, before, after string) {
	s.insert(n.Pos(), before)
	s.insert(n.End(), after)
}

// drop removes an element of a list, with its comma.
func (s *source) drop(n ast.Node) {
	end := n.End()
	if s.between(end, end+1) == "," {
		end++
	}
	s.put(n.Pos(), end, "")
}

// edited returns the text with all edits, which do not overlap.
func (s *source) edited() string {
	slices.SortStableFunc(s.edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var out strings.Builder
	at := s.file.FileStart
	for _, e := range s.edits {
		out.WriteString(s.between(at, e.from) + e.text)
		at = e.to
	}
	return out.String() + s.between(at, s.file.FileEnd)
}
