package terminal

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// A Progress is a bar on the last line of a terminal. A nil Progress shows nothing.
type Progress struct {
	screen  io.Writer
	now     func() time.Time
	due     time.Time // of the next drawing
	isShown bool
}

const (
	quietTime  = 500 * time.Millisecond // short jobs, and those that keep printing, get no bar
	redrawTime = 100 * time.Millisecond
	barCells   = 20
)

// NewProgress returns a bar that draws on screen, by the clock now.
func NewProgress(screen io.Writer, now func() time.Time) *Progress {
	return &Progress{screen: screen, now: now, due: now().Add(quietTime)}
}

// Update says that done of a file's total bytes have been read.
func (p *Progress) Update(name string, done, total int64) {
	if p == nil || total <= 0 || p.now().Before(p.due) {
		return
	}
	percent := int(min(done, total) * 100 / total)
	full := percent * barCells / 100
	_, _ = fmt.Fprintf(p.screen, "\r%s [%s%s] %3d%% of %d MB\x1b[K", Tail(Escape(name, ""), 20),
		strings.Repeat("#", full), strings.Repeat("-", barCells-full), percent, (total+5e5)/1e6)
	p.due, p.isShown = p.now().Add(redrawTime), true
}

// Clear makes way for other output.
func (p *Progress) Clear() {
	if p == nil {
		return
	}
	if p.isShown {
		_, _ = io.WriteString(p.screen, "\r\x1b[K")
	}
	p.due, p.isShown = p.now().Add(quietTime), false
}
