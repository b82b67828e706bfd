package scan

import (
	"maps"
	"testing"
)

func TestContainerEndsListsTheLargeOnesOutsideStrings(t *testing.T) {
	const text = ` {"[\"{":[[],[1]],"b":"]"} `
	if got, want := ContainerEnds([]byte(text), 3), map[int]int{1: 26, 9: 17, 13: 16}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
