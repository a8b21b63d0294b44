package tui

import (
	"slices"
	"testing"

	"lyapscope/tui/view"
)

func (d *driver) showShadowing() {
	d.view = slices.IndexFunc(view.Main, func(v view.View) bool { return v.Name == "Shadowing" })
	d.keys("1")
}

func TestACrossCheckWaitsUntilShownAndRunsOnce(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		if d.settle(); len(d.checks) > 0 {
			t.Error("a check ran unseen")
		}
		d.showShadowing()
		d.shows(true, "shadowing ")
		d.settle()
		d.view = 0
		d.keys("1")
		d.showShadowing()
		d.shows(true, "RMS  ends")
	})
}

func TestACrossCheckOfAReplacedRunNeverAppears(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.settle()
		d.showShadowing()
		stale := d.held()
		d.keys("r")
		d.deliver(stale)
		d.shows(false, "RMS  ends")
		d.settle()
		d.shows(true, "RMS  ends")
	})
}

func TestACrossCheckStopsAndResumesWithoutTheRun(t *testing.T) {
	drive(t, sample(), column("x"), func(d *driver) {
		d.settle()
		job := d.run.Run
		if d.showShadowing(); d.interrupt() != nil {
			t.Error("the interrupt quit")
		}
		d.settle()
		d.shows(true, "Stopped. Press r", "CHAOTIC")
		d.keys("r")
		d.settle()
		if d.shows(true, "RMS  ends"); d.run.Run != job {
			t.Error("the analysis was repeated")
		}
	})
}
