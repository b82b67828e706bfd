package main

import (
	"encoding/json"
	"errors"
	"os"
	"slices"

	"github.com/briskjson/json/bench/internal/report"
)

// charted lists the groups that the chart shows, in its order.
var charted = []struct{ group, label string }{
	{"decode-struct", "Decode into structs"},
	{"encode-struct", "Encode structs"},
	{"valid", "Validate"},
	{"next-token", "Read tokens"},
	{"tree", "Parse a document"},
}

// meanSpeed returns the geometric mean over the rows, or 0 unless every row has a speed.
func meanSpeed(rows []row, pick func(row) result) float64 {
	speeds := make([]float64, len(rows))
	for i, r := range rows {
		if pick(r).timed() {
			speeds[i] = report.Median(pick(r).speeds)
		}
	}
	return report.GeometricMean(speeds)
}

// panel returns a cluster of bars for each charted group that has been measured.
func panel(sections []section, origin string) report.Panel {
	p := report.NewPanel("Documents: " + origin)
	for _, c := range charted {
		if i := slices.IndexFunc(sections, func(s section) bool { return s.name == c.group && len(s.rows) > 0 }); i >= 0 {
			p.Clusters = append(p.Clusters, report.Cluster{
				Label:    c.label,
				Brisk:    meanSpeed(sections[i].rows, func(r row) result { return r.result(ours) }),
				BestPeer: meanSpeed(sections[i].rows, row.bestPeer),
				Standard: meanSpeed(sections[i].rows, func(r row) result { return r.result(standard.name) }),
			})
		}
	}
	return p
}

// savePanel writes the files that -chart and -panel name.
func (o options) savePanel(p report.Panel) (err error) {
	if o.chart != "" {
		err = os.WriteFile(o.chart, []byte(report.Chart(p)), 0o644)
	}
	if o.panel != "" {
		err = errors.Join(err, os.WriteFile(o.panel, must(json.Marshal(p)), 0o644))
	}
	return err
}
