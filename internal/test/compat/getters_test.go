package compat

import (
	"testing"
)

// The faults of path lookups, as far as struct decoding can stand in for a path.
func TestGetters(t *testing.T) {
	check(t,
		dec[struct{ A struct{ C int } }]("path_stays_in_its_parent", `{"A":{"x":1},"B":{"C":2}}`),
		dec[struct{ C int }]("key_inside_string_or_child", `{"s":"\"C\":1,","o":{"C":2},"l":["C",3]}`),
		dec[struct{ L [2]string }]("index_into_strings", `{"L":["a,]","b","c"]}`),
		dec[struct{ ID int64 }]("large_id", `{"ID":8000000000000000001}`),
	)
}
