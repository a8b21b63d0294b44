package render

import (
	"strings"
	"testing"
	"testing/synctest"

	"lyapscope/analysis/prepare"
	"lyapscope/tui/pane"
)

func TestASlowPaneHoldsUpNoFrameAndShowsNoOtherRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		woken, release := make(chan bool, 1), make(chan bool)
		c := Cache{Wake: func() { woken <- true }}
		frame := func(data *prepare.Data, body string) string {
			c.StartFrame()
			return c.Drawing("pane", Key{Data: data, W: 20, H: 1}, func() pane.Drawing { <-release; return pane.Drawing{Body: body} }).Body
		}
		for _, body := range []string{"first", "second"} {
			data := &prepare.Data{}
			if got := frame(data, body); !strings.Contains(got, "Working") {
				t.Errorf("before it is drawn, the pane shows %q", got)
			}
			release <- true
			<-woken
			if got := frame(data, "drawn again"); got != body {
				t.Errorf("the pane shows %q, want %q", got, body)
			}
		}
	})
}
