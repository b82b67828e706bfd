// Package report has what the benchmarks share to present their figures: means, tables and the chart.
package report

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/klauspost/cpuid/v2"

	brisk "github.com/briskjson/json"
)

// Machine returns the lines of a Markdown list that say what has been measured on.
func Machine() string {
	return fmt.Sprintf("- CPU: %s, %d threads\n- Go: %s %s/%s\n- Kernel: %s\n",
		cmp.Or(cpuid.CPU.BrandName, "unknown"), runtime.GOMAXPROCS(0), runtime.Version(), runtime.GOOS, runtime.GOARCH, brisk.Kernel())
}

// Median returns the median of at least one sample.
func Median(samples []float64) float64 {
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// MedianRatio returns the median, over the rounds, of one speed divided by the other.
func MedianRatio(speeds, others []float64) float64 {
	ratios := make([]float64, len(speeds))
	for round, speed := range speeds {
		ratios[round] = speed / others[round]
	}
	return Median(ratios)
}

// GeometricMean returns the geometric mean of at least one value. It is 0 if one of them is.
func GeometricMean(values []float64) float64 {
	logSum := 0.0
	for _, v := range values {
		logSum += math.Log(v)
	}
	return math.Exp(logSum / float64(len(values)))
}
