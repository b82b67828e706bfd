package main

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/briskjson/json/bench/published/race"
	"github.com/briskjson/json/bench/published/workloads"
)

func TestBriskAgreesWithEncodingJSON(t *testing.T) {
	for _, w := range workloads.All {
		for _, encodes := range []bool{false, true} {
			if job, err := race.NewJob(w, encodes); err != nil {
				t.Error(err)
			} else if job.Size == 0 {
				t.Errorf("%s has no messages", w.Name)
			}
		}
	}
}

func TestChartLeadsWithPublishedTypes(t *testing.T) {
	dir := t.TempDir()
	o := options{
		schedule: race.Schedule{Rounds: 1, Sample: time.Millisecond}, only: []string{"oci"}, directions: directions,
		chart: filepath.Join(dir, "chart.svg"), panel: filepath.Join(dir, "panel.json"),
	}
	if run(o, io.Discard) == nil {
		t.Error("no error for a missing panel")
	}
	if err := os.WriteFile(o.panel, []byte(`{"Title":"Documents","Clusters":[{"Label":"Validate","Brisk":7}]}`), 0o644); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := run(o, &out); err != nil || strings.Count(out.String(), "| oci-images ") != 2 {
		t.Fatalf("got %s, %v", &out, err)
	}
	svg, _ := os.ReadFile(o.chart)
	order := regexp.MustCompile(`(?s)published modules.*Decode.*best other.*Encode.*Documents.*Validate.*>7<`)
	if err := xml.Unmarshal(svg, new(struct{})); err != nil || !order.Match(svg) {
		t.Errorf("got %s, %v", svg, err)
	}
}
