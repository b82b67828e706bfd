package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestComparesBothBuilds(t *testing.T) {
	if testing.Short() {
		t.Skip("this test compiles brisk again, under the tool")
	}
	const figures = ` +\d+ requests/s +[\d.]+ s of CPU time\n`
	var out strings.Builder
	if err := compare(&out, 20); err != nil || !regexp.MustCompile(`^encoding/json`+figures+`brisk`+figures+`$`).MatchString(out.String()) {
		t.Errorf("got %s, %v", out.String(), err)
	}
}

func TestRefusesNoRequests(t *testing.T) {
	if err := compare(new(strings.Builder), 0); err == nil {
		t.Error("got no error")
	}
}
