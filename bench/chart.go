package main

import (
	"slices"

	"github.com/briskjson/json/bench/internal/report"
)

// charted lists the groups that the chart shows, in its order.
var charted = []struct{ heading, group, label string }{
	{"Types of published modules", "published-decode", "Decode"},
	{"Types of published modules", "published-encode", "Encode"},
	{"Documents", "decode-struct", "Decode into structs"},
	{"Documents", "encode-struct", "Encode structs"},
	{"Documents", "valid", "Validate"},
	{"Documents", "next-token", "Read tokens"},
	{"Documents", "tree", "Parse a document"},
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

func resultOf(name string) func(row) result {
	return func(r row) result { return r.result(name) }
}

// chart returns an SVG image with a cluster of bars for each charted group that has been measured.
func chart(sections []section) string {
	var clusters []report.Cluster
	for _, c := range charted {
		i := slices.IndexFunc(sections, func(s section) bool { return s.name == c.group && len(s.rows) > 0 })
		if i < 0 {
			continue
		}
		rows := sections[i].rows
		clusters = append(clusters, report.Cluster{
			Heading:    c.heading,
			Label:      c.label,
			Everywhere: meanSpeed(rows, resultOf(oursEverywhere)),
			Brisk:      meanSpeed(rows, resultOf(ours)),
			BestPeer:   meanSpeed(rows, row.bestPeer),
			Standard:   meanSpeed(rows, resultOf(standard.name)),
		})
	}
	return report.Chart(clusters)
}
