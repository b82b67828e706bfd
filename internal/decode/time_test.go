package decode

import (
	"strings"
	"testing"
	"time"
)

func TestTimesWithOffsetsGetTheZonesOfPackageTime(t *testing.T) {
	defer func(local *time.Location) { time.Local = local }(time.Local)
	for _, time.Local = range []*time.Location{time.Local, time.UTC, time.FixedZone("IST", 19800)} {
		for _, zone := range strings.Fields(`Z z +00:00 -00:00 +01:00 +05:30 -09:45 +23:59 +24:00 +01:60 +0100 +01:0x +01:00Z *01:00 +01`) {
			for _, clock := range []string{"2026-03-04T05:06:07", "1969-12-31T23:59:59.123456789", "0100-01-01T00:00:00.5", "2026-03-04T05:06:07."} {
				agree[time.Time](t, `"`+clock+zone+`"`)
			}
		}
	}
}

func TestTimesWithOneByteChangedAgree(t *testing.T) {
	const valid = `"2026-12-31T23:59:59.5+01:00"`
	for i := 1; i < len(valid)-1; i++ {
		for c := range 256 {
			agree[time.Time](t, valid[:i]+string([]byte{byte(c)})+valid[i+1:])
		}
	}
}
