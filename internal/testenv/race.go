package testenv

import (
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// SkipUnderRace skips a test that counts allocations or memory where the race detector or checkptr is on:
// with them, pools drop what they are given and more values escape.
func SkipUnderRace(t testing.TB) {
	t.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-race" || s.Key == "-gcflags" && strings.Contains(s.Value, "checkptr")
	}) {
		t.Skip("allocations differ under the race detector and checkptr")
	}
}
