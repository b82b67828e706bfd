package jsonpath

import "github.com/briskjson/json"

// results receives the values that a query selects.
type results struct {
	yield      func(json.Value) bool // It is nil inside a filter, which needs only the tally.
	location   *location             // It is nil unless the paths are wanted.
	enough     int64                 // The query stops at this count.
	records    bool                  // The children that lead to results are noted in branches.
	duplicates bool                  // A name selects every member that has it, and not just the last.
	record
}

// A tally is all that a filter needs to know of a query's results.
type tally struct {
	count int64
	last  json.Value
}

// add notes more results, and reports whether to go on.
func (r *results) add(more tally) bool {
	if more.count > 0 {
		r.count, r.last = r.count+min(more.count, r.enough-r.count), more.last
	}
	return r.count < r.enough
}
