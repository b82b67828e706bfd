package decode

import (
	"fmt"
	"strings"
	"testing"
)

// Keys that differ in one byte mostly have the same ends, and so the same place in the table.
func TestKeysThatDifferInOneByteStayApart(t *testing.T) {
	for length := range maxKnownKey + 3 {
		usual := strings.Repeat("k", length)
		objects := []string{fmt.Sprintf(`{%q:0}`, usual)}
		for i := range length {
			objects = append(objects, fmt.Sprintf(`{%q:1,%q:2}`, usual[:i]+"x"+usual[i+1:], usual))
		}
		text := "[" + strings.Join(objects, ",") + "]" + strings.Repeat(" ", minInputForKeys)
		agree[any](t, text)
		agree[[]map[string]int](t, text)
	}
}
