package main

import (
	"regexp"
	"testing"
)

func init() { hugeCustomers = 12_000 }

func TestScalingHasAFigureInEachColumn(t *testing.T) {
	table := scaling(schedule{rounds: 1})
	if rows := regexp.MustCompile(`(?m)^\| [a-z ]+(\| +\d+\.\d+%? ){5}\|$`).FindAllString(table, -1); len(rows) != 5 {
		t.Errorf("got %s", table)
	}
}
