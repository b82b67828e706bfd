package main

import (
	"errors"
	"slices"
	"strings"
	"testing"

	brisk "github.com/briskjson/json"
)

func TestSettingCostsHaveARowForEachSetting(t *testing.T) {
	docs := []document{{"tiny", []byte(`[{"a":1.0,"b":"<"}]`)}}
	var out strings.Builder
	if err := writeSettingCosts(&out, docs, schedule{rounds: 1}); err != nil {
		t.Fatal(err)
	}
	for _, set := range slices.Concat(readingSettings, writingSettings) {
		if !strings.Contains(out.String(), "\n| "+set.name+" | ") {
			t.Errorf("%s is missing from:\n%s", set.name, &out)
		}
	}
	lossy := []setting{{"NilAsEmpty", brisk.Config{NilAsEmpty: true}}}
	docs[0].data = []byte(`[{"a":[1]},{"a":null}]`)
	if _, err := settingCosts("", lossy, writingJobs, docs, schedule{rounds: 1}); !errors.Is(err, errWrong) {
		t.Errorf("a changed result gave %v", err)
	}
}
