package query

import (
	"sync"

	"github.com/briskjson/json/internal/path"
	"github.com/briskjson/json/internal/walk"
)

// A workspace is the memory of a call that parses its paths first. It is pooled, so that such a call allocates only
// its result.
type workspace struct {
	splice walk.Splice
	paths  [][]path.Step
	steps  []path.Step // The paths are parts of this.
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func newWorkspace() *workspace { return workspaces.Get().(*workspace) }

func (w *workspace) release() {
	const mostSteps = 1024
	if w.splice.Release() && cap(w.steps)+cap(w.paths) <= mostSteps {
		workspaces.Put(w)
	}
}

// parse sets w.paths.
func (w *workspace) parse(paths ...string) error {
	w.paths, w.steps = w.paths[:0], w.steps[:0]
	for _, where := range paths {
		steps, err := path.Parse(w.steps, where)
		if err != nil {
			return err
		}
		w.paths, w.steps = append(w.paths, steps[len(w.steps):]), steps
	}
	return nil
}
