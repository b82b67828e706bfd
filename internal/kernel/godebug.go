//go:build (amd64 || arm64) && !purego

package kernel

import (
	"slices"
	"strings"
)

// isTurnedOff reports whether a value of GODEBUG turns off one of the named CPU features. As for the runtime,
// "cpu.all" stands for each feature, and a later setting overrides an earlier one.
func isTurnedOff(godebug string, features ...string) bool {
	return slices.ContainsFunc(features, func(feature string) (off bool) {
		for setting := range strings.SplitSeq(godebug, ",") {
			key, value, _ := strings.Cut(setting, "=")
			if name, ok := strings.CutPrefix(key, "cpu."); ok && (name == "all" || name == feature) && (value == "on" || value == "off") {
				off = value == "off"
			}
		}
		return off
	})
}
