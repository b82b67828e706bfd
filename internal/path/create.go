package path

import (
	"fmt"
	"iter"
	"strings"

	"github.com/briskjson/json/internal/text"
)

// A write builds the way that its path lacks. Some paths are far more likely to be mistakes than to name what they
// would build, and then the write would succeed and leave the value that was meant. This file refuses those.

// CheckCreate returns why a write must not create the children for steps[missing:], or nil if it may.
// Has reports whether the value that steps[:level] lead to is an object with a member of that name, for a level
// of at most missing.
func CheckCreate(path string, steps []Step, missing int, has func(level int, name string) bool) error {
	for _, step := range steps[missing:] {
		if step.form == bare && isPattern(step.Name) {
			return fmt.Errorf("%w %.200q: there is no member %.200q, and other tools read a pattern or a quoted name there; write %.200s to create it",
				ErrBadPath, strings.Clone(path), step.Name, inBrackets(step.Name))
		}
	}
	for level := max(missing-mostParts+1, 0); level <= missing; level++ {
		for last, name := range DottedNames(path, steps, level) {
			if last >= missing && has(level, name) {
				return fmt.Errorf("%w %.200q: it would build nested members beside the member %.200q, which is written %.200s",
					ErrBadPath, strings.Clone(path), name, inBrackets(name))
			}
		}
	}
	return nil
}

// mostParts bounds the steps that are tried as one dotted name, which keeps the check of a long path linear.
const mostParts = 16

// DottedNames yields each name with dots that the steps from level on may have been meant as, with the index of
// its last step. CheckCreate asks about no other names.
func DottedNames(path string, steps []Step, level int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := strings.LastIndexByte(path[:steps[level].End], '.') + 1 // A bare step has no dot, and follows one or starts the path.
		for last := level; last < min(len(steps), level+mostParts) && steps[last].form == bare; last++ {
			if last > level && !yield(last, asDecoded(path[start:steps[last].End])) {
				return
			}
		}
	}
}

// isPattern reports whether gjson, sjson or jq would read a bare name as a wildcard, an escape, a query or a string.
func isPattern(name string) bool {
	return strings.ContainsAny(name, `*\`) || name == "#" || strings.HasPrefix(name, "#(") || name[0] == '"' || name[0] == '\''
}

func inBrackets(name string) string { return "[" + string(text.AppendQuoted(nil, name, false)) + "]" }
