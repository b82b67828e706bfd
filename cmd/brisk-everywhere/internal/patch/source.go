package patch

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A sourceFile is a Go file and the edits that are planned for it. No edit adds or removes a line.
type sourceFile struct {
	path      string // This is the path as the compiler was given it.
	text      string
	syntax    *ast.File
	positions *token.File
	edits     []insertion
}

// An insertion puts text before the byte at a position.
type insertion struct {
	at   token.Pos
	text string
}

func parseFiles(paths []string) ([]*sourceFile, error) {
	var files []*sourceFile
	set := token.NewFileSet()
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		syntax, err := parser.ParseFile(set, absolute, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, fmt.Errorf("%w\nIf this toolchain is newer than the tool's, install the tool again with it:\n\tgo install %s", err, ToolPath)
		}
		files = append(files, &sourceFile{path: path, text: string(text), syntax: syntax, positions: set.File(syntax.Pos())})
	}
	return files, nil
}

func (f *sourceFile) insert(at token.Pos, text string) {
	f.edits = append(f.edits, insertion{at, text})
}

// edited returns the whole text with the edits.
func (f *sourceFile) edited() string { return f.excerpt(f.syntax.FileStart, f.syntax.FileEnd) }

// excerpt returns the text between two positions, with the edits so far and the further ones given.
// It starts with a directive that makes the compiler attribute each line to its place in the file itself.
func (f *sourceFile) excerpt(from, to token.Pos, further ...insertion) string {
	edits := slices.Concat(further, f.edits)
	slices.SortStableFunc(edits, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var b strings.Builder
	start := f.positions.Position(from)
	fmt.Fprintf(&b, "//line %s:%d:1\n", start.Filename, start.Line)
	done := start.Offset
	for _, edit := range edits {
		if from <= edit.at && edit.at < to {
			next := f.positions.Offset(edit.at)
			b.WriteString(f.text[done:next] + edit.text)
			done = next
		}
	}
	return b.String() + f.text[done:f.positions.Offset(to)] + "\n"
}
