package decode

import (
	"encoding/json"
	"testing"
)

// Some of these names have the text of another as their value, and some share a place in the table.
func TestBoxedNamesThatLookAlikeStayApart(t *testing.T) {
	boxer := new(Settings).NewBoxer()
	for range 2 {
		for _, token := range []string{
			`""`, `"a"`, `"prefixed_a_z"`, `"prefixed_b_z"`, `"prefixed\\\\z"`, `"prefixed\\z"`, `"prefixed\u005c\u005cz"`, "\"prefixed\xffz\"", `"prefixed�z"`,
		} {
			var want any
			if err := json.Unmarshal([]byte(token), &want); err != nil {
				t.Fatal(err)
			}
			if got := boxer.BoxName([]byte(token), 0); got != want {
				t.Errorf("%s gives %q, want %q", token, got, want)
			}
		}
	}
}
