package jsonpath

import (
	"github.com/briskjson/json"
	"github.com/briskjson/json/internal/options"
)

func init() {
	options.SelectWithDuplicates = func(path, root any, yield func(offset int64) bool) {
		out := results{yield: func(v json.Value) bool { return yield(v.Offset()) }, duplicates: true}
		path.(*Path).run(root.(json.Value), &out)
	}
}

// walkDuplicates walks on from each member of v that has the given name.
func (e *evaluation) walkDuplicates(segments []segment, v json.Value, name string, out *results) bool {
	for own, member := range v.Members() {
		if string(own) == name && !e.walkChild(segments, nameStep(name), member, out) {
			return false
		}
	}
	return true
}
