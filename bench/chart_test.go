package main

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestChartShowsMeansBesideTheBestPeer(t *testing.T) {
	measured := func(us, peer, std float64) row {
		return row{results: []result{
			{name: ours, speeds: []float64{us}}, {name: "peer", speeds: []float64{peer}}, {name: standard.name, speeds: []float64{std}},
			{name: "copy (limit)", speeds: []float64{1e6}},
		}}
	}
	svg := chart([]section{{name: "valid", rows: []row{measured(100, 10, 40), measured(400, 250, 10)}}})
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
		t.Error(err)
	}
	for _, want := range []string{"200</tspan> brisk", "100</tspan> best other", "20</tspan> encoding/json", "width='185'"} {
		if !strings.Contains(svg, want) {
			t.Errorf("%s lacks %s", svg, want)
		}
	}
}
